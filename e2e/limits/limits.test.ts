import { describe, expect, test } from 'vitest';
import { z } from 'zod';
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

describe.skipIf(lacks('git'))('just beyond its limit', () => {
  const host = tryLimits({ heavy: false });

  test('each field of each method is refused by its name', async () => {
    const unnamed: string[] = [];
    let tried = 0;
    for (const [group, methods] of Object.entries(contract)) {
      for (const [name, method] of Object.entries(methods)) {
        const { inputSchema: schema, meta } = method['~orpc'];
        if (!schema || FOR_AGENTS.includes(meta.access)) continue;
        const { properties = {}, required = [] } = z.toJSONSchema(schema, {
          io: 'input',
          unrepresentable: 'any',
        });
        const least = Object.fromEntries(required.map((field) => [field, sampleOf(properties[field])]));
        for (const [field, described] of Object.entries(properties)) {
          const value = beyond(described);
          if (value === undefined) continue;
          const error = await host.api[group][name]({ ...least, [field]: value }).catch((reason) => reason);
          const isNamed =
            error?.data?.code === 'invalidInput' && new RegExp(`\\b${field}[:.]`).test(error.message);
          if (!isNamed) unnamed.push(`${group}.${name} ${field}: ${error?.message}`);
          tried += 1;
        }
      }
    }
    expect(unnamed).toEqual([]);
    expect(tried).toBeGreaterThan(200);
  });
});
