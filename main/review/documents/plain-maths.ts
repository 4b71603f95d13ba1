import { TEX_SYMBOLS, TYPST_SYMBOLS } from './symbols.ts';

/** A thin space, which may part thousands. */
export const THIN = '\u2009';

const TEX_STEPS: [RegExp, string][] = [
  [/\\(?:label|tag|begin|end|[hv]?phantom|color|hspace)\*?\{[^{}]*\}/g, ''],
  [/\^\{?\\circ\}?/g, '°'],
  [/\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g, '($1)/($2)'],
  [/\\,/g, THIN],
  [/\\[;: \\]|[~&]/g, ' '],
  [/\\!/g, ''],
];

function tidy(text: string): string {
  return text
    .replaceAll(/χ\s?\^2/g, 'χ2')
    .replaceAll(/\s*([=<>≤≥≈±×])\s*/g, ' $1 ')
    .replaceAll(/[ \t\r\n]+/g, ' ')
    .trim();
}

/** A formula in TeX, as one would type it without. */
export function plainTex(tex: string): string {
  return tidy(
    TEX_STEPS.reduce((text, [pattern, plain]) => text.replaceAll(pattern, plain), tex)
      .replaceAll(/\\([a-zA-Z]+)/g, (_command, name: string) => TEX_SYMBOLS.get(name) ?? '')
      .replaceAll(/(?<!\\)[{}]|\\/g, ''),
  );
}

export function plainTypst(maths: string): string {
  return tidy(
    maths
      .replaceAll(/\^\(([-−+]?[\w.]+)\)/g, '^$1')
      .replaceAll(
        /"([^"]*)"|[a-zA-Z]+(?:\.[a-z]+)*/g,
        (name, quoted?: string) => quoted ?? TYPST_SYMBOLS.get(name) ?? name,
      )
      .replaceAll(/[\\&]/g, ''),
  );
}
