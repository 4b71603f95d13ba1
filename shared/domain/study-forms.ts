// The command line declares its flags from these at every start, so they load no schema. A test holds the two together.

export interface FormField {
  /** `ids`, `paths` and `numbers` may be parted by commas; `lines` and `pairs` only by line. */
  shape: 'line' | 'prose' | 'number' | 'yesNo' | 'ids' | 'paths' | 'numbers' | 'lines' | 'pairs';
  hint?: string;
  required?: boolean;
  choices?: readonly string[];
  /** The kinds of record that it names. */
  names?: readonly string[];
}

const line = (hint?: string): FormField => ({ shape: 'line', hint });
const prose = (hint?: string): FormField => ({ shape: 'prose', hint });
const one = (...names: string[]): FormField => ({ shape: 'line', names });
const some = (...names: string[]): FormField => ({ shape: 'ids', names });
const choice = (...choices: string[]): FormField => ({ shape: 'line', choices });
const needed = (field: FormField): FormField => ({ ...field, required: true });

export const SOURCE_TYPES = [
  'paper',
  'preprint',
  'review',
  'dataset',
  'code',
  'protocol',
  'standard',
  'report',
  'web',
  'note',
  'unknown',
] as const;

const DATA_CLASS = choice('public', 'internal', 'restricted', 'unknown');
const DATASETS = some('sourceDataset', 'derivedDataset');
const RUN = line("a run's id, a file that it wrote, or last");
const DATASET = {
  identity: line("a checksum or an accession; a project's file is hashed for you"),
  license: line(),
  accessClass: DATA_CLASS,
};

const FORMS = {
  source: {
    title: needed(line()),
    location: needed(line('an address, a path or an identifier')),
    libraryKey: line('its key in the library, which then gives the title and the location'),
    authors: { shape: 'lines' },
    year: { shape: 'number' },
    doi: line(),
    version: line(),
    license: line(),
    sha256: line(),
    type: choice(...SOURCE_TYPES),
    evidenceLevel: choice('high', 'medium', 'low', 'unknown'),
    reviewStatus: choice('peer-reviewed', 'preprint', 'not-applicable', 'unknown'),
    accessStatus: choice('full', 'abstract-only', 'metadata-only', 'unavailable', 'unknown'),
    correctionStatus: choice('none-found', 'corrected', 'retracted', 'unknown'),
  },
  search: {
    query: needed(line()),
    database: needed(line()),
    reason: needed(prose()),
    filters: line(),
    selected: some('source'),
    rejected: some('source'),
    nextSearch: line(),
    snapshot: line('the id of a literature search'),
  },
  paperCard: {
    source: needed(one('source')),
    question: needed(prose()),
    method: needed(prose()),
    design: prose(),
    populationOrSystem: prose(),
    sampleSize: line(),
    outcomes: prose(),
    effect: prose(),
    uncertainty: prose(),
    limitations: prose(),
    dataAndCode: prose(),
    claimLocations: { shape: 'lines', hint: 'pages, figures or tables' },
  },
  hypothesis: {
    statement: needed(prose()),
    status: choice('pending', 'testing', 'supported', 'rejected'),
    reason: prose('for its status'),
  },
  claim: {
    text: needed(prose()),
    status: needed(choice('observed', 'derived', 'conflicted', 'hypothesis', 'unsupported')),
    sources: some('source'),
    experiments: some('experimentResult', 'experimentPlan', 'finding', 'test', 'run'),
  },
  sourceDataset: {
    description: needed(prose()),
    location: needed(line('an address, or a path in the project')),
    version: line(),
    ...DATASET,
  },
  derivedDataset: {
    description: needed(prose()),
    parents: needed(DATASETS),
    transformation: needed(prose()),
    command: needed(prose()),
    location: line('an address, or a path in the project'),
    ...DATASET,
  },
  experimentPlan: {
    objective: needed(prose()),
    testOracle: needed(prose('what decides the outcome, such as a statistical test')),
    acceptanceThreshold: needed(line('what counts as passing')),
    hypothesis: one('hypothesis'),
    command: prose(),
    inputs: { shape: 'paths' },
    datasets: DATASETS,
    parameters: { shape: 'pairs', hint: 'name=value' },
    seeds: { shape: 'numbers' },
  },
  experimentResult: {
    plan: needed(one('experimentPlan')),
    status: needed(choice('passed', 'failed', 'error', 'inconclusive')),
    run: RUN,
  },
  computePlan: {
    backend: needed(choice('local', 'ssh', 'slurm', 'modal', 'other')),
    target: needed(line('the machine or service')),
    command: needed(prose()),
    timeLimit: needed(line()),
    stopCondition: needed(line()),
    outputLocation: needed(line()),
    resources: line(),
    dataClass: DATA_CLASS,
    costLimit: line(),
    requiresApproval: { shape: 'yesNo', hint: 'yes by default, unless local and not restricted' },
  },
  approval: {
    plan: needed(one('computePlan')),
    scope: needed(prose('what is allowed')),
    approvedBy: line('your user name by default'),
    expires: line('a date or a time'),
  },
  computeResult: {
    plan: needed(one('computePlan')),
    status: needed(choice('completed', 'failed', 'cancelled', 'timeout', 'unknown')),
    run: RUN,
    exitCode: { shape: 'number' },
    jobId: line(),
    logs: { shape: 'paths' },
    outputs: { shape: 'paths' },
  },
  artifact: {
    path: needed(line('a file of the project; its hash, command and inputs come from the ledger')),
    type: line('such as figure, table or report'),
    withdrawn: prose('why it is no longer part of the study'),
  },
} satisfies Record<string, Record<string, FormField>>;

/** The kinds of record that are entered by hand. The rest come from investigations, loops and forks. */
export type FormKind = keyof typeof FORMS;
export const FORM_KINDS = Object.keys(FORMS) as FormKind[];

/** Checked as they are entered, which only an investigation does. */
export const LISTED_KINDS = [...FORM_KINDS, 'finding', 'test', 'fork'] as const;
export type ListedKind = (typeof LISTED_KINDS)[number];

export function formOf(kind: FormKind): [string, FormField][] {
  const notes = prose('for a correction, its reason');
  return Object.entries<FormField>({ ...FORMS[kind], notes });
}

export function isList({ shape }: FormField): boolean {
  return ['ids', 'paths', 'numbers', 'lines', 'pairs'].includes(shape);
}

/** `testOracle` as "test oracle". */
export function inWords(name: string): string {
  return name.replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** A field's value, from text as it was typed. What makes no sense is passed on, for the schema to name. */
export function valueOf(field: FormField, typed: string): unknown {
  const text = typed.trim();
  const items = (parting: RegExp): string[] => text.split(parting).flatMap((item) => item.trim() || []);
  const number = (digits: string): unknown => (/^-?\d+$/.test(digits) ? Number(digits) : digits);
  switch (field.shape) {
    case 'ids':
      return items(/[\s,;]/);
    case 'numbers':
      return items(/[\s,;]/).map(number);
    case 'paths':
      return items(/[\n,]/);
    case 'lines':
      return items(/\n/);
    case 'pairs':
      return Object.fromEntries(items(/\n/).map((pair) => [...pair.split(/\s*=\s*(.*)/), '']));
    case 'number':
      return text === '' ? null : number(text);
    case 'yesNo':
      return /^(yes|true|no|false)$/i.test(text) ? /^[yt]/i.test(text) : text || null;
    default:
      return (field.choices ? text.toLowerCase() : text) || null;
  }
}

/** The reverse of `valueOf`. */
export function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join('\n');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  return Object.entries(value ?? {})
    .map(([name, inner]) => `${name}=${textOf(inner)}`)
    .join('\n');
}
