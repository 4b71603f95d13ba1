import { WebLinksAddon } from '@xterm/addon-web-links';
import type { IBuffer, IBufferCellPosition, ILink, Terminal } from '@xterm/xterm';
import { api } from '../../host/connection.ts';
import { openExternally } from '../../ui/ExternalLink.tsx';
import { openFile } from '../open.ts';
import { printedPaths } from './printed-paths.ts';

const MAX_WRAPPED_ROWS = 10;
const MAX_PATHS = 100;

export function addLinks(terminal: Terminal, terminalId: string): void {
  terminal.loadAddon(new WebLinksAddon((_event, url) => openExternally(url)));
  // A program can give such a link any words, so the real address shows on hover.
  terminal.options.linkHandler = {
    activate: (_event, url) => openExternally(url),
    hover: (_event, url) => terminal.element?.setAttribute('title', url),
    leave: () => terminal.element?.removeAttribute('title'),
  };
  terminal.registerLinkProvider({
    provideLinks: (row, provide) =>
      void fileLinks(terminal.buffer.active, row - 1, terminalId).then(provide, () => provide(undefined)),
  });
}

async function fileLinks(buffer: IBuffer, row: number, terminalId: string): Promise<ILink[]> {
  const { text, cells } = lineAt(buffer, row);
  const printed = printedPaths(text).slice(0, MAX_PATHS);
  if (printed.length === 0) return [];
  const files = await api.terminals.locate({ terminalId, paths: printed.map(({ path }) => path) });
  return printed.flatMap(({ path, line, ...span }, position) => {
    const [file, start, end] = [files[position], cells[span.start], cells[span.end - 1]];
    if (!file || !start || !end) return [];
    return {
      text: path,
      range: { start, end },
      activate: () => openFile(file, { anchor: line?.toString() }),
    };
  });
}

/** The text of a line that may be wrapped, and the cell of each character. Wide ones take two. */
function lineAt(buffer: IBuffer, row: number): { text: string; cells: IBufferCellPosition[] } {
  let first = row;
  while (first > row - MAX_WRAPPED_ROWS && buffer.getLine(first)?.isWrapped) first -= 1;
  let text = '';
  const cells: IBufferCellPosition[] = [];
  for (let y = first; y < row + MAX_WRAPPED_ROWS; y += 1) {
    const line = buffer.getLine(y);
    if (!line || (y > first && !line.isWrapped)) break;
    for (let x = 0; x < line.length; x += 1) {
      const cell = line.getCell(x);
      text += cell?.getWidth() ? cell.getChars() || ' ' : '';
      while (cells.length < text.length) cells.push({ x: x + 1, y: y + 1 });
    }
  }
  return { text, cells };
}
