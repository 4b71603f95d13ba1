import { parseXml, type Xml } from '../../inspect/documents/xml.ts';
import { oneLine } from '../../sources/plain-text.ts';
import { type Reply, textOf } from '../../sources/replies.ts';

/** Throws unless it is whole, has that outermost element, and holds no error but `harmless` ones. No DTD is fetched. */
export function xmlOf(reply: Reply, name: string, harmless?: RegExp): Xml {
  const root = parseXml(textOf(reply), name);
  if (root.name !== name || root.all('ERROR').some(({ text }) => !harmless?.test(text))) {
    throw new Error(`it is no ${name}`);
  }
  return root;
}

/** Without its mark, ten to the fifth would read 105. */
function textIn({ content }: Xml): string {
  return content.reduce<string>((text, part, index) => {
    if (typeof part === 'string') return text + part;
    const before = content[index - 1];
    const isExponent = part.name === 'sup' && typeof before === 'string' && /\d/.test(before.slice(-1));
    return text + (isExponent ? '^' : '') + textIn(part);
  }, '');
}

export function wordsOf(element: Xml | undefined, ...path: string[]): string | undefined {
  const found = element?.at(...path);
  return (found && oneLine(textIn(found))) || undefined;
}
