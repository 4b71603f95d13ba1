import { type ISearchOptions, SearchAddon } from '@xterm/addon-search';
import type { Terminal } from '@xterm/xterm';
import type { Finder, FindResult } from '../../find/finders.ts';
import { colourOf } from '../../ui/theme.ts';

export function terminalFinder(terminal: Terminal): Finder {
  const search = new SearchAddon();
  terminal.loadAddon(search);
  let result: FindResult = { index: 0, count: 0 };
  search.onDidChangeResults(
    ({ resultIndex, resultCount }) => (result = { index: Math.max(0, resultIndex), count: resultCount }),
  );
  return {
    find({ text, matchCase, direction }) {
      const [match, shown] = [colourOf('--match'), colourOf('--match-shown')];
      const options: ISearchOptions = {
        caseSensitive: matchCase,
        incremental: direction === 'here',
        decorations: {
          matchBackground: match,
          matchOverviewRuler: match,
          activeMatchBackground: shown,
          activeMatchColorOverviewRuler: shown,
        },
      };
      const found =
        direction === 'previous' ? search.findPrevious(text, options) : search.findNext(text, options);
      return found ? result : { index: 0, count: 0 };
    },
    clear() {
      search.clearDecorations();
      terminal.focus();
    },
  };
}
