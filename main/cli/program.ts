import { Command } from 'commander';
import { VERSION } from '../../shared/version.ts';
import { declareAccount, declareAudit } from './commands/account.ts';
import { declareAgent } from './commands/agent.ts';
import { declareApproval } from './commands/approval.ts';
import { declareAsk } from './commands/ask.ts';
import { declareAuth } from './commands/auth.ts';
import { declareBrowser } from './commands/browser.ts';
import { declareCompare } from './commands/compare.ts';
import { declareComputer } from './commands/computer.ts';
import { declareCompletion } from './commands/completion.ts';
import { declareCompute } from './commands/compute.ts';
import { declareData } from './commands/data.ts';
import { declareDoctor } from './commands/doctor.ts';
import { declareEditors } from './commands/editors.ts';
import { declareEnv } from './commands/env.ts';
import { declareEval } from './commands/eval.ts';
import { declareExchange } from './commands/exchange.ts';
import { declareFs } from './commands/fs.ts';
import { declareMemory, declareSpecialist } from './commands/guidance.ts';
import { declareLiterature } from './commands/literature.ts';
import { declareReview } from './commands/review.ts';
import { declareSettings } from './commands/settings.ts';
import { declareInspect } from './commands/inspect.ts';
import { declareInvestigate } from './commands/investigate.ts';
import { declareHandOff } from './commands/hand-off.ts';
import { declareLogin } from './commands/login.ts';
import { declareLoop } from './commands/loop.ts';
import { declareModel } from './commands/model.ts';
import { declareManuscripts } from './commands/manuscripts.ts';
import { declareNotebook } from './commands/notebook.ts';
import { declarePermission } from './commands/permission.ts';
import { declarePlugin } from './commands/plugin.ts';
import { declareProvenance } from './commands/provenance.ts';
import { declareConnector } from './commands/connector.ts';
import { declareProject } from './commands/project.ts';
import { declareSkill } from './commands/skill.ts';
import { declareQuestion } from './commands/question.ts';
import { declareRemote } from './commands/remote.ts';
import { declareScreen } from './commands/screen.ts';
import { declareServer } from './commands/server.ts';
import { declareSession } from './commands/session.ts';
import { declareSource } from './commands/source.ts';
import { declareStructure } from './commands/structure.ts';
import { declareStudy } from './commands/study.ts';
import { declareTerm } from './commands/term.ts';
import { declareVersion } from './commands/version.ts';
import { declareWorkbench } from './commands/workbench.ts';
import { addCommonFlags } from './flags.ts';
import { noteIgnoredGateway } from './local-commands.ts';

/** Each declares its flags, and imports its work from `actions/` only when it runs, which keeps start-up short. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  declareWorkbench,
  declareServer,
  declareRemote,
  declareAccount,
  declareAudit,
  declareLogin,
  declareAsk,
  declareSession,
  declareHandOff,
  declareCompare,
  declareEval,
  declareInvestigate,
  declareStudy,
  declareLoop,
  declarePermission,
  declareApproval,
  declareAgent,
  declareSpecialist,
  declareConnector,
  declareBrowser,
  declareComputer,
  declareProject,
  declareSkill,
  declareMemory,
  declareQuestion,
  declareSettings,
  declareAuth,
  declareModel,
  declareProvenance,
  declareCompute,
  declareNotebook,
  declareManuscripts,
  declareReview,
  declareEnv,
  declareLiterature,
  declareSource,
  declareExchange,
  declareInspect,
  declareStructure,
  declareScreen,
  declareData,
  declareTerm,
  declareFs,
  declareEditors,
  declarePlugin,
  declareCompletion,
  declareDoctor,
  declareVersion,
];

export function createProgram(): Command {
  const program = new Command('benchtop')
    .description('A research workbench that observes how every result was made.')
    .version(VERSION, '--version', 'print the version')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'benchtop:')) })
    .showHelpAfterError('Add --help to see what the command takes.');
  addCommonFlags(program).hook('preSubcommand', noteIgnoredGateway);
  for (const declare of COMMANDS) declare(program);
  return program;
}
