import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type FormField,
  type FormKind,
  formOf,
  inWords,
  isList,
  type ListedKind,
} from '../../../shared/domain/study-forms.ts';
import { PROFILES, type Stage, STAGES } from '../../../shared/domain/study-profiles.ts';
import { DIRECTORY_FLAG } from '../flags.ts';

const actions = (): Promise<typeof import('../actions/study.ts')> => import('../actions/study.ts');
const entries = (): Promise<typeof import('../actions/study-records.ts')> =>
  import('../actions/study-records.ts');

const VERBS: Record<FormKind, [verb: string, description: string]> = {
  source: ['source', 'papers, datasets and other sources'],
  search: ['search', 'searches of the literature, and what each selected'],
  paperCard: ['card', 'paper cards: what a source asked, did and found'],
  hypothesis: ['hypothesis', 'hypotheses'],
  claim: ['claim', 'claims, and their evidence'],
  sourceDataset: ['dataset', 'datasets, as they were obtained'],
  derivedDataset: ['derived', 'datasets that were made from others'],
  experimentPlan: ['plan', 'experiment plans; record one before its run'],
  experimentResult: ['result', "verdicts on plans; the exit code and the outputs are the run's"],
  computePlan: ['compute', 'compute plans'],
  approval: ['approval', 'approvals of compute plans, which only a person can grant'],
  computeResult: ['compute-result', 'how compute plans ended'],
  artifact: ['artifact', 'the files that the study delivers'],
};

const VIEWS = {
  status: 'show the stages, and write STATUS.md',
  next: 'list the first three gaps',
  audit: 'check the records against one another and the files; exit 1 while anything blocks',
  portal: 'write PORTAL.html, one page with everything',
  resume: 'write and print RESUME.md, for a new conversation or computer',
  handoff: 'write a packet; it is a draft, with exit 1, while anything blocks',
  doctor: 'say what this machine can do for a study',
} as const;

function stages(typed: string, earlier: Stage[] = []): Stage[] {
  const names = typed
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((name) => name && name !== 'none');
  const unknown = names.find((name) => !STAGES.includes(name as Stage));
  if (unknown) throw new InvalidArgumentError(`The stages are ${STAGES.join(', ')}.`);
  return [...new Set([...earlier, ...(names as Stage[])])];
}

function withTerms(command: Command, isNew: boolean): Command {
  return command
    .addOption(new Option('--title <text>', 'a short name').makeOptionMandatory(isNew))
    .addOption(new Option('--question <text>', 'what it is to find out').makeOptionMandatory(isNew))
    .addOption(new Option('--profile <name>', 'which stages it needs; standard by default').choices(PROFILES))
    .option('--not-requested <stages>', 'stages to leave out, or none', stages)
    .option(...DIRECTORY_FLAG);
}

/** The program's own `--version` would be found first. */
export function flagOf(name: string): string {
  return name === 'version' ? 'versionLabel' : name;
}

function optionOf(name: string, field: FormField): Option {
  const { required, hint, choices, names, shape } = field;
  const description = [
    required && 'required',
    hint ?? choices?.join(', ') ?? names?.map(inWords).join(' or '),
    isList(field) && 'repeat for several',
  ];
  const value = { yesNo: 'yes|no', number: 'n' }[shape as string] ?? (names ? 'id' : 'text');
  const flag = `--${inWords(flagOf(name)).replaceAll(' ', '-')} <${value}>`;
  const option = new Option(flag, description.filter(Boolean).join('; '));
  return isList(field) ? option.argParser<string>((typed, earlier) => [earlier, typed].join('\n')) : option;
}

function declareKind(study: Command, kind: FormKind): void {
  const [verb, description] = VERBS[kind];
  const group = study.command(verb).description(description).helpGroup('Records:');
  const add = group.command('add').description('record one, and print its id');
  const correct = group.command('correct <id>').description('change some fields; an empty value empties one');
  for (const command of [add, correct]) {
    for (const [name, field] of formOf(kind)) command.addOption(optionOf(name, field));
    command.option(...DIRECTORY_FLAG);
  }
  add.action(async () => (await entries()).enter(kind, undefined, add.optsWithGlobals()));
  correct.action(async (id: string) => (await entries()).enter(kind, id, correct.optsWithGlobals()));
  declareList(group, kind);
}

function declareList(group: Command, kind: ListedKind | 'environment'): void {
  const list = group
    .command('ls')
    .alias('list')
    .description('list them')
    .option(...DIRECTORY_FLAG);
  list.action(async () => (await entries()).list(kind, list.optsWithGlobals()));
}

export function declareStudy(program: Command): void {
  const study = program.command('study').description("keep a study's records, audit them, and hand it off");

  const init = withTerms(study.command('init').description('start a study in this project'), true);
  init.action(async () => (await actions()).init(init.optsWithGlobals()));

  const set = withTerms(
    study.command('set').description('change its terms; the change stays on record'),
    false,
  )
    .option('--status <text>', 'such as active or closed')
    .option('--notes <text>', 'why');
  set.action(async () => (await actions()).set(set.optsWithGlobals()));

  for (const name of Object.keys(VIEWS) as (keyof typeof VIEWS)[]) {
    const view = study
      .command(name)
      .description(VIEWS[name])
      .option(...DIRECTORY_FLAG);
    view.action(async () => (await actions())[name](view.optsWithGlobals()));
  }

  const fork = study
    .command('fork <folder>')
    .description('start another project from these records, without the data or results')
    .requiredOption('--reason <text>', 'why')
    .option(...DIRECTORY_FLAG);
  fork.action(async (folder: string) => (await actions()).fork(folder, fork.optsWithGlobals()));

  const show = study
    .command('show <id>')
    .description('print every revision of a record')
    .option(...DIRECTORY_FLAG);
  show.action(async (id: string) => (await entries()).show(id, show.optsWithGlobals()));

  for (const kind of Object.keys(VERBS) as FormKind[]) declareKind(study, kind);
  for (const [kind, description] of [
    ['environment', 'where the runs behind results and artifacts ran'],
    ['finding', "investigations' findings"],
    ['test', "investigations' statistical tests"],
  ] as const) {
    declareList(study.command(kind).description(description).helpGroup('Records:'), kind);
  }
}
