import type { ProblemDefinitions } from './definition.ts';

/** What an agent is told when it may not record something. */
const refusals = {
  numbersNotInRuns: {
    kind: 'BAD_REQUEST',
    text: 'Not recorded: the evidence that was named does not hold {{numbers}}. Have the code print or save each number, then give it as it stands or rounded.',
  },
  quoteNotInSource: {
    kind: 'BAD_REQUEST',
    text: 'Not recorded: “{{quote}}” does not occur in the stored text of {{key}}. Copy the words exactly, from its abstract or from `literature_read`.',
  },
  sourceNotInLibrary: {
    kind: 'NOT_FOUND',
    text: 'Not recorded: {{id}} is not in the project’s library, and may not exist. Import it with `literature_import` first.',
  },
  evidenceRunUnknown: {
    kind: 'NOT_FOUND',
    text: 'Not recorded: “{{name}}” names no run of this investigation. Give a file that one of its commands wrote, or `last` for the latest command.',
  },
  evidenceRunFailed: {
    kind: 'BAD_REQUEST',
    text: 'Not recorded: `{{command}}` did not succeed, so it is no evidence. Correct it and run it again.',
  },
  figureNotFromRun: {
    kind: 'BAD_REQUEST',
    text: 'Not recorded: {{path}} is not a picture that a command of this investigation wrote, or has changed since. Draw it with code, as PNG, SVG, JPEG or PDF.',
  },
  testNotRecorded: {
    kind: 'BAD_REQUEST',
    text: 'Not recorded: it gives {{values}} as a p-value, which is that of none of its tests. Enter each test with `test_record`, and name it under `tests`, so that it counts towards the false discovery rate.',
  },
  labelUnknown: {
    kind: 'NOT_FOUND',
    text: 'Not recorded: this investigation has no {{kind}} {{label}}. `investigation_read` lists them.',
  },
  verdictWithoutEvidence: {
    kind: 'BAD_REQUEST',
    text: 'Not recorded: no test or finding names {{label}}, so it cannot be {{status}}. Record the evidence first.',
  },
  answerWithoutFinding: {
    kind: 'BAD_REQUEST',
    text: 'Not recorded: the question cannot be answered while there is no finding. Record one, or leave `answered` out.',
  },
  toolOutOfStage: {
    kind: 'CONFLICT',
    text: 'This tool cannot be used now. Do only what the last message asks for.',
  },
} as const satisfies ProblemDefinitions;

/** What holds an investigation's turns. */
const restraints = {
  planUsesNoTools: {
    kind: 'FORBIDDEN',
    text: 'The plan is made without tools. Answer with the plan alone.',
  },
  dataReadOnly: {
    kind: 'FORBIDDEN',
    text: '{{path}} is the investigation’s data, which cannot be changed. Write what you derive from it to another file.',
  },
  dataReadByCommand: {
    kind: 'FORBIDDEN',
    text: '{{path}} is the investigation’s data, and each look at it is recorded. Read it with a command.',
  },
  nobodyToAsk: {
    kind: 'FORBIDDEN',
    text: '“{{title}}” needs a person’s approval, and an investigation waits for none. It was refused. Allow it always in a chat, if it should be used.',
  },
  commandOutOfTime: {
    kind: 'CONFLICT',
    text: '`{{command}}` was ended after {{seconds}} s. Do less in one command, or raise the investigations’ limit of time.',
  },
  commandOutOfMemory: {
    kind: 'CONFLICT',
    text: '`{{command}}` was ended for using over {{megabytes}} MB of memory. Work in smaller parts, or raise the investigations’ limit of memory.',
  },
} as const satisfies ProblemDefinitions;

export const investigationProblems = {
  ...refusals,
  ...restraints,
  investigationUnknown: {
    kind: 'NOT_FOUND',
    text: 'This project has no investigation {{id}}. `benchtop investigate ls` lists them.',
  },
  investigationOver: {
    kind: 'CONFLICT',
    text: 'This investigation has finished its iterations. Ask in a follow-up chat, or start another.',
  },
  investigationNotWaiting: {
    kind: 'CONFLICT',
    text: 'This investigation is not waiting for you. `benchtop investigate show {{id}}` gives its state.',
  },
  investigationNotFailed: {
    kind: 'CONFLICT',
    text: 'Only an investigation that failed or was cancelled can be retried. `benchtop investigate show {{id}}` gives its state.',
  },
  investigationNotBegun: {
    kind: 'CONFLICT',
    text: 'No iteration has begun, so there is nothing to report. Cancel the investigation instead.',
  },
  investigationNotHere: {
    kind: 'CONFLICT',
    text: 'This investigation was under way on another computer, or in another copy of the project. If it has stopped there, retry it here.',
  },
  investigationsTooMany: {
    kind: 'TOO_MANY_REQUESTS',
    text: '{{limit}} investigations are waiting already. Cancel some, or let them finish.',
  },
  dataHoldsResults: {
    kind: 'BAD_REQUEST',
    text: 'The data is made read-only, so it cannot be “{{path}}”, where the results go. Name the data’s own files or folder.',
  },
  dataChanged: {
    kind: 'CONFLICT',
    text: 'The data file {{path}} has changed since the investigation began, so its findings would no longer agree. Restore it from its history and retry, or start another investigation.',
  },
  dailyBudgetSpent: {
    kind: 'TOO_MANY_REQUESTS',
    text: 'Investigations have spent today’s budget. Raise it in their limits, or try again tomorrow.',
  },
  providerBudgetSpent: {
    kind: 'TOO_MANY_REQUESTS',
    text: 'Investigations have spent today’s budget for {{provider}}. Raise it in their limits, choose another model, or try again tomorrow.',
  },
  costNotReported: {
    kind: 'CONFLICT',
    text: 'The agent reports no cost for this model, so no budget can stop it. Only its limits of iterations ({{iterations}}) and hours ({{hours}}) hold.',
  },
  investigationUnconfined: {
    kind: 'CONFLICT',
    text: 'This agent’s commands cannot be put in a sandbox here, so they run with your rights, and could change the data. A changed data file stops the investigation.',
  },
  commandsUnlimited: {
    kind: 'CONFLICT',
    text: 'This agent’s commands cannot be watched here, so they have no limit of memory, and only the iteration’s limit of time.',
  },
  iterationOutOfTime: {
    kind: 'CONFLICT',
    text: 'The agent was stopped after {{seconds}} s. What it had recorded is kept.',
  },
  iterationNotSummarised: {
    kind: 'CONFLICT',
    text: 'The agent saved no summary of this iteration. What it recorded is kept.',
  },
  iterationKeepsDying: {
    kind: 'CONFLICT',
    text: 'Benchtop died {{count}} times during iteration {{number}}, so it was not resumed again. Check the computer’s memory, then retry.',
  },
  narrativeMissing: {
    kind: 'CONFLICT',
    text: 'The agent wrote no answer for the report, which therefore holds only what was recorded.',
  },
  reportNotCompiled: {
    kind: 'CONFLICT',
    text: 'The report’s PDF could not be made: {{detail}} Correct {{path}} and compile it.',
  },
  investigationDisconnected: {
    kind: 'CONFLICT',
    text: 'The host has stopped. The investigation resumes when it starts again, as with `benchtop investigate show {{id}} --wait`.',
  },
} as const satisfies ProblemDefinitions;
