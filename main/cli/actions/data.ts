import type { DatasetField } from '../../../shared/domain/dataset.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { counted } from '../../../shared/wording.ts';
import type { CommonFlags, PlaceFlags } from '../flags.ts';
import { connectToHost } from '../host-connection.ts';
import { requiredProject } from '../host-projects.ts';
import { printResult, table, warn } from '../output.ts';

interface FetchFlags extends PlaceFlags {
  output?: string;
  limit?: number;
}

export async function list(id: string | undefined, flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  const datasets = await connection.api.data.list();
  if (id === undefined) {
    printResult(flags, datasets, () =>
      table(datasets.map((one) => [one.id, one.on ? 'on' : 'off', one.title])),
    );
    return;
  }
  const dataset = datasets.find((one) => one.id === id.toLowerCase());
  if (!dataset) throw new Problem('datasetUnknown', { id, known: datasets.map((one) => one.id).join(', ') });
  printResult(flags, dataset, ({ title, fields }) =>
    `${title}\n${table(fields.map(describeField))}`.trimEnd(),
  );
}

function describeField({ name, label, hint, choices, isRequired, default: usual }: DatasetField): string[] {
  return [
    `  ${name}=${usual ?? ''}`,
    isRequired ? 'required' : '',
    [label, choices?.join(', '), hint].filter(Boolean).join('. '),
  ];
}

function fieldOf(typed: string): [string, string] {
  const at = typed.indexOf('=');
  if (at < 1) throw new Problem('invalidInput', { detail: `${typed}: give each field as name=value` });
  return [typed.slice(0, at), typed.slice(at + 1)];
}

export async function fetch(dataset: string, fields: string[], flags: FetchFlags): Promise<void> {
  const input = Object.fromEntries(fields.map(fieldOf));
  using connection = await connectToHost(flags);
  const { api } = connection;
  const projectId = await requiredProject(api, flags, 'existing or new');
  const fetched = await api.data.fetch({ projectId, dataset, input, path: flags.output, limit: flags.limit });
  const { from, file, rows, total, notes = [], incomplete } = fetched;
  const outcome = file
    ? `${file.path}: ${counted(rows, 'row')} from ${from}`
    : `No results: ${from} answered, and has nothing that matches.`;
  printResult(flags, fetched, () => [outcome, ...notes].join('\n'));
  if (incomplete) warn(`${from} has ${total ?? 'more'} rows. Raise --limit, or ask for less.`);
}

export async function page(url: string, flags: CommonFlags): Promise<void> {
  using connection = await connectToHost(flags);
  const { next: second, ...whole } = await connection.api.data.readPage({ url });
  for (let offset = second; offset !== null;) {
    const { text, next } = await connection.api.data.readPage({ url, offset });
    whole.text += text;
    offset = next;
  }
  printResult(flags, whole, ({ title, text }) => `${title}\n\n${text}`.trimStart());
}
