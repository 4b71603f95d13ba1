import type { Finder } from './finders.ts';
import { type Sought, spansOf, stepFrom } from './matches.ts';

/** Between blocks, so that no match runs from one into the next. */
const BLOCK_BREAK = '\0';
const NOT_CONTENT = 'search, style, title, textarea, select, .katex-mathml';

interface Piece {
  node: Node;
  start: number;
}

function readText(root: Element): { text: string; pieces: Piece[] } {
  const pieces: Piece[] = [];
  let text = '';
  const visit = (node: Node): void => {
    if (node instanceof Text) {
      pieces.push({ node, start: text.length });
      text += node.data;
    }
    if (!(node instanceof Element) || node.matches(NOT_CONTENT)) return;
    const { display } = getComputedStyle(node);
    if (display === 'none') return;
    const boundary = display === 'inline' ? '' : BLOCK_BREAK;
    text += boundary;
    const isFolded = node instanceof HTMLDetailsElement && !node.open;
    (isFolded ? node.querySelectorAll(':scope > summary') : node.childNodes).forEach(visit);
    text += boundary;
  };
  visit(root);
  return { text, pieces };
}

/** The matches in what an element shows. One may span several inline elements. */
export function rangesIn(root: Element, sought: Sought): Range[] {
  const { text, pieces } = readText(root);
  let index = 0;
  const pieceAt = (offset: number): Piece => {
    while ((pieces[index + 1]?.start ?? Infinity) <= offset) index += 1;
    return pieces[index] as Piece;
  };
  return spansOf(text, sought).map(([start, end]) => {
    const [first, last] = [pieceAt(start), pieceAt(end - 1)];
    const range = new Range();
    range.setStart(first.node, start - first.start);
    range.setEnd(last.node, end - last.start);
    return range;
  });
}

export function highlight(matches: Range[], shown?: Range): void {
  CSS.highlights.set('match', new Highlight(...matches));
  CSS.highlights.set('match-shown', Object.assign(new Highlight(...(shown ? [shown] : [])), { priority: 1 }));
}

/** Scrolls whatever hides the range. Its element may be far taller than the pane. */
export function scrollTo(range: Range): void {
  for (let box = range.startContainer.parentElement; box && !box.matches('.pane'); box = box.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    const [view, match] = [box.getBoundingClientRect(), range.getBoundingClientRect()];
    if (match.top < view.top || match.bottom > view.bottom) {
      box.scrollTop += match.top - view.top - view.height / 2;
    }
    if (match.left < view.left || match.right > view.right) {
      box.scrollLeft += match.left - view.left - view.width / 2;
    }
  }
}

/** For a pane that has all of its content in the page. */
export function drawnTextFinder(pane: Element): Finder {
  let index = 0;
  return {
    find(request) {
      const ranges = rangesIn(pane, request);
      const { top } = pane.getBoundingClientRect();
      const firstInView = (): number => ranges.findIndex((range) => range.getBoundingClientRect().top >= top);
      index = stepFrom(
        request.direction === 'here' ? Math.max(0, firstInView()) : index,
        request.direction,
        ranges.length,
      );
      const shown = ranges[index];
      highlight(ranges, shown);
      if (shown) scrollTo(shown);
      return { index, count: ranges.length };
    },
    clear: () => highlight([]),
  };
}
