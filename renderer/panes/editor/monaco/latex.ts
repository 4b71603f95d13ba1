import { type Language, pairs } from './language.ts';

export const LATEX: Language = {
  id: 'latex',
  extensions: ['.tex', '.ltx', '.sty', '.cls', '.bib', '.tikz'],
  configuration: {
    comments: { lineComment: '%' },
    brackets: [
      ['{', '}'],
      ['[', ']'],
    ],
    autoClosingPairs: pairs('{}', '[]', '()', '$$'),
    folding: { markers: { start: /^\s*\\begin\{(?!.*\\end\{)/, end: /^\s*\\end\{/ } },
    indentationRules: {
      increaseIndentPattern: /\\begin\{(?!document)(?!.*\\end\{)/,
      decreaseIndentPattern: /^\s*\\end\{(?!document)/,
    },
  },
  grammar: {
    command: /\\(?:[a-zA-Z@]+\*?|.)/,
    verbatim: /(?:[vV]erbatim|lstlisting|minted)\*?/,
    display: /(?:equation|align|alignat|gather|multline|eqnarray|displaymath)\*?/,
    tokenizer: {
      root: [
        [/%.*/, 'comment'],
        [/(\\begin)(\{)(@verbatim)(\})/, ['keyword', '', 'type', { token: '', next: '@inVerbatim' }]],
        [/(\\begin)(\{)(@display)(\})/, ['keyword', '', 'type', { token: '', next: '@inMaths' }]],
        { include: '@names' },
        [
          /(\\(?:part|chapter|(?:sub)*section|(?:sub)?paragraph|title)\*?)(\{)([^{}\\$%]*)/,
          ['keyword', '', 'strong'],
        ],
        [/\\verb\*?(?:\|[^|]*\||\+[^+]*\+|![^!]*!)/, 'string'],
        [/\$\$?|\\[[(]/, 'string', '@inMaths'],
        [/@command/, 'keyword'],
        [/^\s*[@]\w+/, 'keyword'],
        [/#\d|[&~]/, 'number'],
      ],
      // An environment, a label, a citation or a file.
      names: [
        [
          /(\\(?:begin|end|label|\w*ref|\w*cite\w*|usepackage|documentclass|input|include\w*)\*?)((?:\[[^\]]*\])*\{)([^{}]*)(\}?)/,
          ['keyword', '', 'type', ''],
        ],
      ],
      inMaths: [
        [/%.*/, 'comment'],
        [/\$\$?|\\[\])]/, 'string', '@pop'],
        [/(\\end)(\{)(@display)(\})/, ['keyword', '', 'type', { token: '', next: '@pop' }]],
        // A paragraph ends them, so that one stray $ does not colour the rest of the paper.
        [/^\s*$/, '', '@pop'],
        { include: '@names' },
        [/@command/, 'keyword'],
        [/./, 'string'],
      ],
      inVerbatim: [
        [/(\\end)(\{)(@verbatim)(\})/, ['keyword', '', 'type', { token: '', next: '@pop' }]],
        [/./, 'string'],
      ],
    },
  },
};
