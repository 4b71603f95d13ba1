import type { ContractRouterClient } from '@orpc/contract';
import { access, accounts, audit, remote } from './access.ts';
import { agents } from './agents.ts';
import { agUi } from './ag-ui.ts';
import { approvals } from './approvals.ts';
import { browser } from './browser.ts';
import { comparisons } from './comparisons.ts';
import { computer } from './computer.ts';
import { jobs, machines } from './compute.ts';
import { data } from './data.ts';
import { editor } from './editor.ts';
import { editors } from './editors.ts';
import { environments } from './environments.ts';
import { examples } from './examples.ts';
import { exchange } from './exchange.ts';
import { files } from './files.ts';
import { handOffs } from './hand-offs.ts';
import { hooks } from './hooks.ts';
import { inspect } from './inspect.ts';
import { investigations } from './investigations.ts';
import { connectors } from './connectors.ts';
import { history } from './history.ts';
import { library, literature } from './literature.ts';
import { reviews } from './reviews.ts';
import { skills } from './skills.ts';
import { layout } from './layout.ts';
import { manuscripts } from './manuscripts.ts';
import { memory } from './memory.ts';
import { models } from './models.ts';
import { notebooks } from './notebooks.ts';
import { peers } from './peers.ts';
import { projects } from './projects.ts';
import { provenance } from './provenance.ts';
import { questions } from './questions.ts';
import { queue } from './queue.ts';
import { replays } from './replays.ts';
import { runs } from './runs.ts';
import { sessions } from './sessions.ts';
import { settings } from './settings.ts';
import { sources } from './sources.ts';
import { specialists } from './specialists.ts';
import { structures } from './structures.ts';
import { studies } from './studies.ts';
import { study } from './study.ts';
import { system } from './system.ts';
import { tables } from './tables.ts';
import { terminals } from './terminals.ts';

export const contract = {
  access,
  accounts,
  agents,
  agUi,
  approvals,
  audit,
  browser,
  comparisons,
  computer,
  editor,
  editors,
  environments,
  examples,
  exchange,
  files,
  handOffs,
  hooks,
  inspect,
  investigations,
  connectors,
  data,
  history,
  skills,
  jobs,
  layout,
  library,
  literature,
  machines,
  manuscripts,
  memory,
  models,
  notebooks,
  peers,
  projects,
  provenance,
  questions,
  queue,
  remote,
  replays,
  reviews,
  runs,
  sessions,
  settings,
  sources,
  specialists,
  structures,
  studies,
  study,
  system,
  tables,
  terminals,
};

export type Contract = typeof contract;
export type Api = ContractRouterClient<Contract>;
