import type { ProblemDefinitions } from './definition.ts';

export const inspectProblems = {
  fileEmpty: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is empty. If a program is still writing it, wait; otherwise make or fetch it again.',
  },
  fileMisnamed: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is named like {{named}}, but its content is {{found}}. Give it the right ending, or fetch it again.',
  },
  fileMalformed: {
    kind: 'BAD_REQUEST',
    text: '{{path}} cannot be read as {{format}}: {{detail}}. If it was cut off or damaged, make or fetch it again.',
  },
  fileWrongKind: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is {{format}}, and this works only on {{wanted}}. Inspect the file to see what it holds.',
  },
  fileExpandsTooFar: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: '{{path}} unpacks to over {{ratio}} times its size, which real data seldom does. If you trust it, read it with a script.',
  },
  compressionUnread: {
    kind: 'BAD_REQUEST',
    text: '{{path}} is compressed in a way that is not read here (TIFF method {{compression}}). Save it with LZW, Deflate or no compression.',
  },
  integersTooWide: {
    kind: 'BAD_REQUEST',
    text: '{{path}} holds 64-bit integers, which are not read here. Save it with 16-bit or 32-bit values.',
  },
  fileConfidential: {
    kind: 'FORBIDDEN',
    text: '{{path}} is restricted or looks like a secret, so its content is not given to an agent. Ask the user about it.',
  },
  readerLimit: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: '{{path}} has more than {{limit}}, the most that can be read this way. Take a part of it, or use a script.',
  },
  readerTimedOut: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'Reading {{path}} was stopped after {{seconds}} seconds. It may be damaged; try the program that made it.',
  },
  readerStopped: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: 'Reading {{path}} ended early, most likely as it needs over {{limit}} of memory. Take a part of it, or use a script.',
  },
  partUnknown: {
    kind: 'NOT_FOUND',
    text: '{{path}} has no part "{{part}}". Choose from {{parts}}.',
  },
  readingInvalid: {
    kind: 'BAD_REQUEST',
    text: '--{{flag}} does not take that. Choose from {{choices}}.',
  },
  copyRefused: {
    kind: 'FORBIDDEN',
    text: 'The browser did not allow the copy, as the cells took too long to come. Copy fewer, or download the rows.',
  },
  columnUnsuited: {
    kind: 'BAD_REQUEST',
    text: 'The column "{{column}}" does not hold numbers or dates, so it cannot be plotted there. Choose another.',
  },
  filterInvalid: {
    kind: 'BAD_REQUEST',
    text: '"{{value}}" cannot be compared with the column "{{column}}". Type a number such as 2.5, or a date such as 2024-03-31.',
  },
  datesAmbiguous: {
    kind: 'BAD_REQUEST',
    text: 'Dates in "{{column}}", such as {{example}}, could have the day or the month first, so they are kept as text. Choose their order (`--date-order`) to read them as dates.',
  },
  decimalAmbiguous: {
    kind: 'BAD_REQUEST',
    text: 'Numbers such as {{example}} could have decimals or thousands, and were read as {{value}}. If that is wrong, choose the decimal mark (`--decimal`).',
  },
  columnMixed: {
    kind: 'BAD_REQUEST',
    text: '"{{column}}" is kept as text, as it has values that are not numbers ({{count}} in all), such as "{{example}}" in row {{row}}. Correct them to get its statistics.',
  },
  spellingsDiffer: {
    kind: 'BAD_REQUEST',
    text: '"{{column}}" has both "{{one}}" and "{{other}}", which count as different values. If they mean the same, spell them alike.',
  },
  rowsUneven: {
    kind: 'BAD_REQUEST',
    text: 'Some rows have too few or too many cells ({{count}} in all), such as row {{row}}, with {{found}} for {{expected}}. Check whether the file is cut off, has a footnote, or has a separator inside a value.',
  },
  totalRowCounted: {
    kind: 'BAD_REQUEST',
    text: 'The last row starts with "{{label}}", and is counted as data. If it sums up the others, the statistics are off until it is removed.',
  },
  encodingDoubtful: {
    kind: 'BAD_REQUEST',
    text: 'Some characters are not {{encoding}}, and are shown as \uFFFD. Choose the encoding that the file was saved in (`--encoding`).',
  },
} as const satisfies ProblemDefinitions;
