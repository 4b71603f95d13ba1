import type { Tool } from '../tool.ts';
import { jobCancel, jobLog, jobRetry, jobStatus, jobSubmit, machineList } from './compute.ts';
import { BROWSER_TOOLS } from './browser.ts';
import { COMPUTER_TOOLS } from './computer.ts';
import { dataFetch, dataList } from './data.ts';
import { environmentInstall, environmentList } from './environments.ts';
import { fileInspect, fileText } from './file-inspect.ts';
import { fileReview } from './file-review.ts';
import { fileDiff, fileHistory, fileRestore } from './file-versions.ts';
import { investigationRead } from './investigations.ts';
import {
  literatureGet,
  literatureImport,
  literatureList,
  literatureRead,
  literatureScreen,
  literatureSearch,
} from './literature.ts';
import { LOOP_TOOLS } from './loops.ts';
import { projectExport } from './project-export.ts';
import { questionAsk } from './question-ask.ts';
import { runRebuild, runReproduce } from './run-replay.ts';
import { runStale } from './run-stale.ts';
import { runTrace } from './run-trace.ts';
import { runVerify } from './run-verify.ts';
import { fileCompile } from './file-compile.ts';
import { memoryAdd, memoryRead } from './memory.ts';
import { notebookEdit, notebookRead, notebookRun, notebookVariables } from './notebooks.ts';
import { sessionSearch } from './session-search.ts';
import { sessionList, sessionRead, sessionSend, sessionStart, sessionWait } from './sessions.ts';
import { structurePhenix, structurePlddt, structureRmsd } from './structures.ts';
import { STUDY_TOOLS } from './studies.ts';
import { terminalList, terminalRead, terminalSend } from './terminals.ts';
import { webRead } from './web-read.ts';
import { fileShow, screenShow, settingsRequest } from './workbench.ts';

export const TOOLS: readonly Tool[] = [
  runTrace,
  runStale,
  runRebuild,
  runReproduce,
  runVerify,
  fileInspect,
  fileText,
  fileHistory,
  fileDiff,
  fileRestore,
  fileShow,
  fileCompile,
  fileReview,
  notebookRead,
  notebookEdit,
  notebookRun,
  notebookVariables,
  environmentList,
  environmentInstall,
  structurePlddt,
  structureRmsd,
  structurePhenix,
  dataList,
  dataFetch,
  webRead,
  ...BROWSER_TOOLS,
  ...COMPUTER_TOOLS,
  literatureSearch,
  literatureGet,
  literatureImport,
  literatureList,
  literatureRead,
  literatureScreen,
  investigationRead,
  ...STUDY_TOOLS,
  ...LOOP_TOOLS,
  machineList,
  jobSubmit,
  jobStatus,
  jobLog,
  jobCancel,
  jobRetry,
  projectExport,
  questionAsk,
  memoryRead,
  memoryAdd,
  sessionList,
  sessionRead,
  sessionSearch,
  sessionSend,
  sessionStart,
  sessionWait,
  terminalList,
  terminalRead,
  terminalSend,
  screenShow,
  settingsRequest,
];
