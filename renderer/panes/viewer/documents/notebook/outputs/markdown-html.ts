import { Marked, type TokenizerAndRendererExtension } from 'marked';
import { normaliseMaths } from '../../../../../markdown/normalise-maths.ts';

/** Jupyter also takes a LaTeX environment with no dollars around it. */
const FORMULA = /^(?:\$\$(?<inside>[^]+?)\$\$|\\begin\{(?<name>[a-z]+\*?)\}[^]+?\\end\{\k<name>\})/i;

function maths(level: 'block' | 'inline'): TokenizerAndRendererExtension {
  return {
    name: `${level} maths`,
    level,
    start: (text) => {
      const at = text.search(level === 'block' ? /\n(\$\$\n|\\begin\{)/ : /\$\$|\\begin\{/);
      return at < 0 ? undefined : at;
    },
    tokenizer(text) {
      const { 0: raw, groups } = FORMULA.exec(text) ?? {};
      const tex = groups?.inside ?? raw;
      const standsAlone = groups?.inside?.startsWith('\n') ?? true;
      if (!raw || (level === 'block' && !standsAlone)) return undefined;
      return { type: `${level} maths`, raw, tex, standsAlone };
    },
    renderer({ tex, standsAlone }) {
      const escaped = String(tex)
        .replaceAll(/(?<=\\(?:begin|end)\{)eqnarray/g, 'align')
        .replaceAll(/\\label\{[^}]*\}/g, '')
        .replaceAll(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
      return `<span class="math-${standsAlone ? 'display' : 'inline'}">${escaped}</span>`;
    },
  };
}

const parser = new Marked({ extensions: [maths('block'), maths('inline')] });

/** Not yet sanitised. Formulas are marked as rehype-katex expects. An attachment becomes `#attachment:name`. */
export function htmlOfMarkdown(text: string): string {
  // A sanitiser drops schemes that it does not know.
  return parser
    .parse(normaliseMaths(text), { async: false })
    .replaceAll('src="attachment:', 'src="#attachment:');
}
