import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { parseInput } from '../../main/mcp/server.ts';
import { TOOLS } from '../../main/mcp/tools/all.ts';
import { contract } from '../../shared/api/contract.ts';
import { lacks } from '../support/requirements.ts';
import { TRIALS, tryLimits } from './suite.ts';
import { readLimits } from './table.ts';
import { letters } from './trial.ts';

/** The owner's token cannot call these. */
const FOR_AGENTS = ['report', 'converse'];

test('each row of docs/limits.md has a trial, and each trial a row', () => {
  const rows = readLimits().map(({ subject, name }) => `${subject}: ${name}`);
  const tried = Object.entries(TRIALS).flatMap(([subject, trials]) =>
    Object.keys(trials).map((name) => `${subject}: ${name}`),
  );
  expect(rows.toSorted()).toEqual(tried.toSorted());
});

/** The least that a field could hold. A pattern may still refuse it. */
function sampleOf(field) {
  if (field.anyOf) return sampleOf(field.anyOf.at(-1));
  const plain = { string: letters(field.minLength ?? 1), array: [], object: {}, boolean: false, null: null };
  return field.enum?.[0] ?? (field.type in plain ? plain[field.type] : (field.minimum ?? 1));
}

function beyond({ maxLength, maxItems, maximum, items }) {
  if (maxLength) return letters(maxLength + 1);
  if (maxItems) return Array(maxItems + 1).fill(sampleOf(items));
  return maximum < Number.MAX_SAFE_INTEGER ? maximum + 1 : undefined;
}

/** For each field that has a bound, an input that goes just beyond it. */
function breachesOf(schema: z.ZodType): [field: string, input: object][] {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const least = Object.fromEntries(required.map((field) => [field, sampleOf(properties[field])]));
  return Object.entries(properties).flatMap(([field, described]) => {
    const value = beyond(described);
    return value === undefined ? [] : [[field, { ...least, [field]: value }]];
  });
}

const naming = (field: string) => new RegExp(`\\b${field}[:.]`);

describe.skipIf(lacks('git'))('just beyond its limit', () => {
  const host = tryLimits({ heavy: false });

  test('a path that no disk could hold is no folder', async () => {
    const opened = host.api.projects.open({ path: `/${letters(5000)}` });
    await expect(opened).rejects.toMatchObject({ data: { code: 'folderMissing' } });
  });

  test('each field of each method is refused by its name', async () => {
    const unnamed: string[] = [];
    let tried = 0;
    for (const [group, methods] of Object.entries(contract)) {
      for (const [name, method] of Object.entries(methods)) {
        const { inputSchema: schema, meta } = method['~orpc'];
        if (!schema || FOR_AGENTS.includes(meta.access)) continue;
        for (const [field, input] of breachesOf(schema)) {
          const error = await host.api[group][name](input).catch((reason) => reason);
          const isNamed = error?.data?.code === 'invalidInput' && naming(field).test(error.message);
          if (!isNamed) unnamed.push(`${group}.${name} ${field}: ${error?.message}`);
          tried += 1;
        }
      }
    }
    expect(unnamed).toEqual([]);
    expect(tried).toBeGreaterThan(200);
  });
});

test("each field of each agent's tool is refused by its name, just beyond its bound", () => {
  const checked = TOOLS.flatMap((tool) =>
    breachesOf(tool.input).map(([field, input]) =>
      expect(() => parseInput(tool, input), tool.name).toThrow(naming(field)),
    ),
  );
  expect(checked.length).toBeGreaterThan(50);
});
