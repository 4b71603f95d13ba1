import { type Language, pairs } from './language.ts';

/** Monaco's own JSON support brings a language server, of which only the colours are wanted. */
export const JSON_LANGUAGE: Language = {
  id: 'json',
  extensions: ['.json', '.jsonl', '.jsonc', '.jsonld', '.ndjson', '.geojson', '.ipynb'],
  configuration: {
    comments: { lineComment: '//' },
    brackets: [
      ['{', '}'],
      ['[', ']'],
    ],
    autoClosingPairs: pairs('{}', '[]', '""'),
  },
  grammar: {
    tokenizer: {
      root: [
        [/"(?:[^"\\]|\\.)*"(?=\s*:)/, 'type'],
        [/"(?:[^"\\]|\\.)*"?/, 'string'],
        [/-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/, 'number'],
        [/\b(?:true|false|null)\b/, 'keyword'],
        [/\/\/.*/, 'comment'],
      ],
    },
  },
};
