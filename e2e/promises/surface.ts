import type { Command } from 'commander';
import { createProgram } from '../../main/cli/program.ts';
import { describeApi } from '../../main/gateway/openapi.ts';
import { listingOf } from '../../main/mcp/server.ts';
import { TOOLS } from '../../main/mcp/tools/all.ts';

const DEPTH = 2;
/** Marks what a caller must give. */
export const REQUIRED = '!';

function fieldsOf(schema, prefix: string, isInput: boolean, depth = DEPTH): string[] {
  if (!schema || depth === 0) return [];
  if (schema.$ref) return [`${prefix}<${schema.$ref.split('/').at(-1)}>`];
  const parts = [...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? []), schema.items];
  return [
    ...parts.flatMap((part) => fieldsOf(part, prefix, false, depth)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [
      prefix + name + (isInput && schema.required?.includes(name) ? REQUIRED : ''),
      ...fieldsOf(field, `${prefix}${name}.`, false, depth - 1),
    ]),
  ];
}

function bodyOf(message): object | undefined {
  return Object.values(message?.content ?? {})[0]?.schema;
}

function* commands(command: Command, above = ''): Generator<[string, string[]]> {
  const name = `${above} ${command.name()}`.trim();
  yield [
    name,
    [
      ...command.aliases().map((alias) => `alias:${alias}`),
      ...command.registeredArguments.map(
        ({ required }, at) => `argument:${at + 1}${required ? REQUIRED : ''}`,
      ),
      ...command.options.flatMap(({ long, short, mandatory }) =>
        [long, short].filter(Boolean).map((flag) => flag + (mandatory ? REQUIRED : '')),
      ),
    ],
  ];
  for (const each of command.commands) yield* commands(each, name);
}

/** Each command, route, shared schema and tool, with its flags or fields. */
export async function publicSurface(): Promise<Map<string, string[]>> {
  const { paths, components } = await describeApi();
  const routes = Object.entries(paths).flatMap(([route, methods]) =>
    Object.entries(methods).map(([verb, { parameters = [], requestBody, responses }]) => [
      `${verb.toUpperCase()} ${route}`,
      [
        ...parameters.map(({ name, required }) => `in:${name}${required ? REQUIRED : ''}`),
        ...fieldsOf(bodyOf(requestBody), 'in:', true),
        ...fieldsOf(bodyOf(responses[200]), 'out:', false),
      ],
    ]),
  );
  const schemas = Object.entries(components.schemas).map(([name, each]) => [
    `schema ${name}`,
    fieldsOf(each, '', false),
  ]);
  const tools = TOOLS.map(listingOf).map(({ name, inputSchema }) => [
    `tool ${name}`,
    fieldsOf(inputSchema, '', true),
  ]);
  const all = [...commands(createProgram()), ...routes, ...schemas, ...tools];
  return new Map(
    all
      .map(([name, parts]) => [name, [...new Set<string>(parts)].sort()] as const)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}

export function asText(surface: Map<string, string[]>): string {
  return Array.from(surface, ([name, parts]) => `${[`${name} =`, ...parts].join(' ')}\n`).join('');
}
