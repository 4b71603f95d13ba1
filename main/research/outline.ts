import { html, raw } from 'hono/html';
import { PAGE_STYLE } from '../exchange/crate/page-style.ts';
import { plain } from './plain.ts';

/** Every string is plain text, in which backticks mark code. Nothing else in it means anything. */
export type Block =
  | { type: 'heading'; level: 1 | 2 | 3; text: string }
  | { type: 'paragraph' | 'quote'; text: string }
  | { type: 'list'; items: Item[] }
  | { type: 'table'; rows: string[][] };

/** A line, then the lines that belong under it. */
export type Item = string | [string, ...string[]];

export const heading = (level: 1 | 2 | 3, text: string): Block => ({ type: 'heading', level, text });
export const paragraph = (text: string): Block => ({ type: 'paragraph', text });
export const list = (items: Item[]): Block[] => (items.length > 0 ? [{ type: 'list', items }] : []);

/** With nothing to say, it is left out. */
export function section(title: string, blocks: Block[], level: 2 | 3 = 2): Block[] {
  return blocks.length > 0 ? [heading(level, title), ...blocks] : [];
}

const CODE = /(?<!`)(`{1,8})(?!`)(.+?)(?<!`)\1(?!`)/;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const OWN_STYLE = `
h3 { margin-top: 20px; }
main > ul > li { padding: 8px 0; border-bottom: 1px solid var(--line); }
li li { color: var(--quiet); font-size: 13px; }
blockquote { margin: 8px 0; padding-left: 12px; border-left: 2px solid var(--line); white-space: pre-wrap; }
td:first-child { width: auto; }
td { white-space: nowrap; }
nav { display: flex; flex-wrap: wrap; gap: 2px 14px; margin-bottom: 28px; font-size: 13px; }
`;

/** Words, a fence, code, words, and so on. */
function partsOf(text: string): string[] {
  return text.replaceAll(/\s+/g, ' ').trim().split(CODE);
}

function markdownOf(text: string): string {
  return partsOf(text)
    .map((part, index, parts) => {
      if (index % 3 > 0) return index % 3 === 2 ? `${parts[index - 1]}${part}${parts[index - 1]}` : '';
      // Words after code begin no line, and the letters around them keep their spaces.
      return index === 0 ? plain(`${part}x`).slice(0, -1) : plain(`x${part}x`).slice(1, -1);
    })
    .join('');
}

function markdownBlock(block: Block): string {
  if (block.type === 'heading') return `${'#'.repeat(block.level)} ${markdownOf(block.text)}`;
  if (block.type === 'list') {
    return block.items.map((item) => `- ${[item].flat().map(markdownOf).join('\n  - ')}`).join('\n');
  }
  if (block.type === 'table') {
    const [heads = [], ...rows] = block.rows.map((cells) => cells.map(plain));
    return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  }
  if (block.type === 'paragraph') return markdownOf(block.text);
  return block.text
    .split('\n')
    .map((line) => `> ${markdownOf(line)}`)
    .join('  \n');
}

export function asMarkdown(blocks: Block[]): string {
  return `${blocks.map(markdownBlock).join('\n\n')}\n`;
}

/** The `html` tag escapes every value that is not itself markup. */
type Markup = ReturnType<typeof html> | string;

function markupOf(text: string): Markup[] {
  return partsOf(text).map((part, index) => {
    if (index % 3 === 0) return part;
    return index % 3 === 2 ? html`<code>${part.trim()}</code>` : '';
  });
}

function markupOfItem(item: Item): Markup {
  const [first = '', ...rest] = [item].flat();
  return html`<li>${markupOf(first)}${rest.length > 0 && markupOfList(rest)}</li>`;
}

function markupOfList(items: Item[]): Markup {
  return html`<ul>
    ${items.map(markupOfItem)}
  </ul>`;
}

function markupBlock(block: Block, position: number): Markup {
  if (block.type === 'list') return markupOfList(block.items);
  if (block.type === 'table') {
    const [heads = [], ...rows] = block.rows;
    return html`<table>
      <tr>
        ${heads.map((cell) => html`<th>${cell}</th>`)}
      </tr>
      ${rows.map(
        (cells) =>
          html`<tr>
            ${cells.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
      )}
    </table>`;
  }
  if (block.type === 'quote') return html`<blockquote>${block.text}</blockquote>`;
  const tag = block.type === 'heading' ? `h${block.level}` : 'p';
  return html`${raw(`<${tag} id="b${position}">`)}${markupOf(block.text)}${raw(`</${tag}>`)}`;
}

/** One page that runs nothing, and loads nothing. */
export async function asPage(title: string, blocks: Block[]): Promise<string> {
  const links = blocks.map(
    (block, position) =>
      block.type === 'heading' && block.level === 2 && html`<a href="#b${position}">${block.text}</a>`,
  );
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${raw(`<style>${PAGE_STYLE}${OWN_STYLE}</style>`)}
      </head>
      <body>
        <nav>${links}</nav>
        <main>${blocks.map(markupBlock)}</main>
      </body>
    </html>`;
  return `${page.toString()}\n`;
}
