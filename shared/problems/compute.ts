import type { ProblemDefinitions } from './definition.ts';

const machines = {
  machineUnknown: {
    kind: 'NOT_FOUND',
    text: 'There is no machine called "{{name}}". `benchtop machine ls` lists them, and `benchtop machine add HOST` adds one.',
  },
  machineHostInvalid: {
    kind: 'BAD_REQUEST',
    text: '"{{host}}" is not a host. Give an alias from your SSH configuration, user@host, or ssh://user@host:port.',
  },
  machineUnreachable: {
    kind: 'BAD_GATEWAY',
    text: '{{name}} cannot be reached. Check your network or VPN, and that `ssh` reaches it from a terminal. ssh says: {{detail}}',
  },
  machineKeyChanged: {
    kind: 'BAD_GATEWAY',
    text: 'The host key of {{name}} has changed, so someone may be posing as it. Nothing was sent. Ask its administrator, and only if they confirm the change, remove the old key with `ssh-keygen -R`. ssh says: {{detail}}',
  },
  machineKeyUnknown: {
    kind: 'BAD_GATEWAY',
    text: 'The host key of {{name}} is not one that you have accepted. Connect from Machines and jobs, or once with `ssh` in a terminal, and compare its fingerprint.',
  },
  machineNeedsSignIn: {
    kind: 'BAD_GATEWAY',
    text: '{{name}} wants you to sign in. Choose Connect in Machines and jobs, or run `benchtop machine probe {{name}}` in a terminal. ssh says: {{detail}}',
  },
  machineCommandFailed: { kind: 'BAD_GATEWAY', text: 'A step failed on {{name}}: {{detail}}' },
  machineSilent: {
    kind: 'BAD_GATEWAY',
    text: '{{name}} did not answer within {{seconds}} seconds. Its scheduler or its disks may be overloaded.',
  },
  machineLacks: {
    kind: 'CONFLICT',
    text: '{{name}} lacks {{programs}}, which jobs need. Ask its administrator.',
  },
  machineLacksSlurm: {
    kind: 'CONFLICT',
    text: 'No Slurm answers on {{name}}. Check that `sinfo` works when you log in, or add it without Slurm.',
  },
  machineBusy: {
    kind: 'CONFLICT',
    text: '{{name}} has jobs under way ({{count}}). Wait for them, or cancel them first.',
  },
  sshMissing: { kind: 'CONFLICT', text: 'There is no `ssh` on PATH. Install the OpenSSH client.' },
  sshConfigMissing: { kind: 'NOT_FOUND', text: 'There is no SSH configuration at {{path}}. Check the path.' },
  signInPromptGone: { kind: 'NOT_FOUND', text: 'ssh is no longer waiting for that answer. Connect again.' },
  modalFailed: {
    kind: 'BAD_GATEWAY',
    text: 'Modal refused or did not answer. Check your network, and the token from `modal token new`. It says: {{detail}}',
  },
} as const satisfies ProblemDefinitions;

const plans = {
  jobTimeUnclear: {
    kind: 'BAD_REQUEST',
    text: '"{{typed}}" is not a clear time limit. Write it like 45m, 2h or 1-12:00:00, up to a year.',
  },
  jobMemoryUnclear: {
    kind: 'BAD_REQUEST',
    text: '"{{typed}}" is not a clear amount of memory. Write it like 500M or 8G.',
  },
  jobGpusUnclear: {
    kind: 'BAD_REQUEST',
    text: '"{{typed}}" names no GPUs. Write a count, or a type and a count, like A100:2.',
  },
  jobResourceUnsupported: {
    kind: 'BAD_REQUEST',
    text: '{{name}} has no way to honour "{{resource}}". Leave it out, or choose another machine.',
  },
  modalNeeds: { kind: 'BAD_REQUEST', text: 'A job on Modal needs {{what}}.' },
  jobTooCostly: {
    kind: 'CONFLICT',
    text: 'The job could cost ${{ceiling}}, which is above your ceiling of ${{limit}}. Shorten its time limit, or raise the ceiling.',
  },
  jobPriceUnknown: {
    kind: 'BAD_REQUEST',
    text: 'A cost ceiling cannot be kept without a price. Give the price of an hour on {{name}}.',
  },
  gridUnclear: {
    kind: 'BAD_REQUEST',
    text: '"{{typed}}" is not a parameter with values. Write it like rate=0.1,0.01.',
  },
  gridUnused: {
    kind: 'BAD_REQUEST',
    text: 'The command has no {{placeholder}}, so its values would change nothing. Put that where the value belongs.',
  },
  gridValueUnsafe: {
    kind: 'BAD_REQUEST',
    text: 'The value "{{value}}" would be read as shell code. Give the command as a program and its arguments, or use a plainer value.',
  },
  gridTooLarge: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'The grid has {{count}} arms, and a sweep takes {{limit}}. Split it.',
  },
  jobInputMissing: {
    kind: 'NOT_FOUND',
    text: 'The input {{path}} is not among the files of the project. Check its name.',
  },
  jobTooManyFiles: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'A job sends and fetches at most {{limit}} files. Pack them in an archive.',
  },
  jobHoldsSecret: {
    kind: 'BAD_REQUEST',
    text: 'The command or its set-up line holds a credential, which would be stored on both machines. Keep it in a file on {{name}}, and read that.',
  },
  jobPlanChanged: {
    kind: 'CONFLICT',
    text: 'The files or the machine changed since the plan was shown. Look at it again.',
  },
  jobRestricted: {
    kind: 'FORBIDDEN',
    text: 'Restricted data would leave this machine: {{paths}}. Nothing was sent. Approve each file by itself (`record --send-restricted FILE`), or exclude it.',
  },
  jobNeedsAgreement: {
    kind: 'FORBIDDEN',
    text: 'The job was not approved, so nothing was sent. In a script, add --yes.',
  },
  jobNeedsTool: {
    kind: 'FORBIDDEN',
    text: "Remote compute needs its own approval, which an agent's shell cannot ask for. Use the job_submit, run_rebuild or run_reproduce tool.",
  },
  jobFlagNeedsMachine: { kind: 'BAD_REQUEST', text: '--{{flag}} is for a job. Add --on MACHINE.' },
} as const satisfies ProblemDefinitions;

const jobs = {
  jobUnknown: { kind: 'NOT_FOUND', text: 'This project has no job {{id}}. `benchtop job ls` lists them.' },
  armUnknown: {
    kind: 'NOT_FOUND',
    text: 'The job has no arm {{arm}}. They are numbered from 0 to {{last}}.',
  },
  jobNothingToRetry: {
    kind: 'CONFLICT',
    text: 'No arm of {{id}} can be retried. The job is still under way, has completed, or was part of a reproduction.',
  },
  jobInputChanged: {
    kind: 'CONFLICT',
    text: '{{path}} has changed since the job was approved, and no copy of it was kept. Submit the job anew.',
  },
  jobRefused: { kind: 'BAD_REQUEST', text: '{{detail}}' },
  jobTransferDamaged: {
    kind: 'BAD_GATEWAY',
    text: '{{path}} did not arrive as the job wrote it, so nothing was put in the project. It will be fetched again.',
  },
  jobReportLate: {
    kind: 'CONFLICT',
    text: 'The job has ended, but its files are not yet visible on {{name}}. They will be looked for again.',
  },
  jobEndedBadly: { kind: 'CONFLICT', text: 'The job {{id}} on {{name}} ended as {{state}}. {{reason}}' },
} as const satisfies ProblemDefinitions;

/** Remarks on a run, a plan or a reproduction. */
const notes = {
  jobOutputSetAside: {
    kind: 'CONFLICT',
    text: "{{path}} was changed here, so it was left as it is. The job's version is {{aside}}.",
  },
  jobOutputsLeft: {
    kind: 'CONFLICT',
    text: 'These were not fetched, since they are links or may not be written here: {{paths}}. They are in {{folder}}.',
  },
  jobOutputsUnlisted: {
    kind: 'CONFLICT',
    text: 'The job was stopped before it could list its files, so none was fetched. Whatever it wrote is in {{folder}}.',
  },
  jobOutputsTooMany: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'The job wrote more than {{limit}} files, and the rest were not fetched. They are in {{folder}}.',
  },
  jobMetricsUnread: {
    kind: 'CONFLICT',
    text: 'No metrics are shown, since {{path}} is not a JSON object with numbers at its top level, such as {"loss": 0.12}.',
  },
  jobReadsNotSeen: {
    kind: 'CONFLICT',
    text: "On {{name}} only Python's own reads are observed. The inputs are the files that were sent, and what else it read there is not known.",
  },
  stepCostsMoney: { kind: 'CONFLICT', text: '`{{command}}` runs on {{name}}, and could cost ${{ceiling}}.' },
  stepSendsRestricted: {
    kind: 'CONFLICT',
    text: '`{{command}}` sends restricted data to {{name}}: {{paths}}.',
  },
  stepRanThere: {
    kind: 'CONFLICT',
    text: '`{{command}}` was run on {{name}}, in a new folder that held only its inputs, and with no sandbox.',
  },
  stepRanHere: {
    kind: 'CONFLICT',
    text: '`{{command}}` was recorded on {{name}}, which is not among your machines, so it was run here.',
  },
} as const satisfies ProblemDefinitions;

export const computeProblems = { ...machines, ...plans, ...jobs, ...notes } as const;
