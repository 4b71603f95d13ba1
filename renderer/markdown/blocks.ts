import { Lexer } from 'marked';
import remend from 'remend';

/**
 * Splits text into blocks that parse alone, so that only the last is parsed again as it grows.
 * `earlier` are the blocks of the same text when it was shorter.
 */
export function splitBlocks(text: string, earlier: string[] = []): string[] {
  // References and footnotes reach across blocks.
  if (/^\[[^\]\n]+\]:/m.test(text)) return [text];
  // What is added can still join the last block to the one before it.
  const settled = earlier.slice(0, -2);
  const blocks = text.startsWith(settled.join('')) ? settled : [];
  let insideMaths = false;
  for (const { type, raw } of new Lexer().blockTokens(text.slice(blocks.join('').length))) {
    blocks.push(insideMaths || type === 'space' ? (blocks.pop() ?? '') + raw : raw);
    if (type !== 'code' && (raw.match(/^\s*\$\$\s*$/gm)?.length ?? 0) % 2 === 1) insideMaths = !insideMaths;
  }
  return blocks;
}

/** Closes what the next words would close, so that no bare asterisks flash by. */
function mendLast(blocks: string[]): string[] {
  const last = blocks.at(-1);
  return last ? blocks.with(-1, remend(last, { linkMode: 'text-only' })) : blocks;
}

/** Splits one text again and again, as it changes. */
export function createSplitter(): (text: string, streaming: boolean) => string[] {
  let blocks: string[] = [];
  return (text, streaming) => {
    blocks = splitBlocks(text, blocks);
    return streaming ? mendLast(blocks) : blocks;
  };
}
