import type { Router } from '@orpc/server';
import type { Contract } from '../../shared/api/contract.ts';
import { accessHandlers, accountHandlers, auditHandlers, remoteHandlers } from '../access/handlers.ts';
import { agentHandlers } from '../agents/handlers.ts';
import { agUiHandlers } from '../ag-ui/handlers.ts';
import { approvalHandlers, questionHandlers } from '../approvals/handlers.ts';
import { browserHandlers } from '../browser/handlers.ts';
import { comparisonHandlers } from '../comparisons/handlers.ts';
import { computerHandlers } from '../computer/handlers.ts';
import { jobHandlers, machineHandlers } from '../compute/handlers.ts';
import { dataHandlers } from '../datasets/handlers.ts';
import { environmentHandlers } from '../environments/handlers.ts';
import { exchangeHandlers } from '../exchange/handlers.ts';
import { editorHandlers } from '../files/editor-handlers.ts';
import { fileHandlers } from '../files/handlers.ts';
import { handOffHandlers } from '../handoffs/handlers.ts';
import { systemHandlers } from '../host/handlers.ts';
import { inspectHandlers, structureHandlers, studyHandlers, tableHandlers } from '../inspect/handlers.ts';
import { connectorHandlers } from '../connectors/handlers.ts';
import { historyHandlers } from '../history/handlers.ts';
import { libraryHandlers, literatureHandlers } from '../literature/handlers.ts';
import { reviewHandlers } from '../review/handlers.ts';
import { skillHandlers } from '../skills/handlers.ts';
import { layoutHandlers } from '../layouts/handlers.ts';
import { editorsHandlers } from '../mcp/handlers.ts';
import { manuscriptHandlers } from '../manuscripts/handlers.ts';
import { memoryHandlers } from '../memory/handlers.ts';
import { notebookHandlers } from '../notebooks/handlers.ts';
import { investigationHandlers } from '../research/investigations/handlers.ts';
import { studyRecordHandlers } from '../research/studies/handlers.ts';
import { peerHandlers } from '../peers/handlers.ts';
import { sourceHandlers } from '../sources/handlers.ts';
import { specialistHandlers } from '../specialists/handlers.ts';
import { modelHandlers } from '../models/handlers.ts';
import { projectHandlers } from '../projects/handlers.ts';
import { provenanceRouter } from '../provenance/router.ts';
import { queueHandlers, sessionHandlers } from '../sessions/handlers.ts';
import { hookHandlers } from '../turns/hook-handlers.ts';
import { settingsHandlers } from '../settings/handlers.ts';
import { terminalHandlers } from '../terminals/handlers.ts';
import type { CallContext } from './api.ts';

export const router: Router<Contract, CallContext> = {
  ...provenanceRouter,
  access: accessHandlers,
  accounts: accountHandlers,
  agents: agentHandlers,
  agUi: agUiHandlers,
  approvals: approvalHandlers,
  audit: auditHandlers,
  browser: browserHandlers,
  comparisons: comparisonHandlers,
  computer: computerHandlers,
  editor: editorHandlers,
  editors: editorsHandlers,
  environments: environmentHandlers,
  exchange: exchangeHandlers,
  files: fileHandlers,
  handOffs: handOffHandlers,
  hooks: hookHandlers,
  inspect: inspectHandlers,
  investigations: investigationHandlers,
  connectors: connectorHandlers,
  data: dataHandlers,
  history: historyHandlers,
  skills: skillHandlers,
  jobs: jobHandlers,
  layout: layoutHandlers,
  library: libraryHandlers,
  literature: literatureHandlers,
  machines: machineHandlers,
  manuscripts: manuscriptHandlers,
  sources: sourceHandlers,
  memory: memoryHandlers,
  models: modelHandlers,
  notebooks: notebookHandlers,
  peers: peerHandlers,
  projects: projectHandlers,
  questions: questionHandlers,
  queue: queueHandlers,
  remote: remoteHandlers,
  reviews: reviewHandlers,
  sessions: sessionHandlers,
  settings: settingsHandlers,
  specialists: specialistHandlers,
  structures: structureHandlers,
  studies: studyHandlers,
  study: studyRecordHandlers,
  system: systemHandlers,
  tables: tableHandlers,
  terminals: terminalHandlers,
};
