import { LRUCache } from 'lru-cache';
import { Problem } from '../../shared/problems/problem.ts';
import { shorten } from '../../shared/wording.ts';
import { oneLine } from '../sources/plain-text.ts';
import { keyOf, type Place, type Widget } from './widget.ts';

const MAX_REMEMBERED = 50_000;
const MAX_TEXT_LENGTH = 500;
const MAX_CHANGES = 30;

function quoted(text: string): string {
  return JSON.stringify(oneLine(shorten(text, MAX_TEXT_LENGTH)));
}

/** Layout has many levels that say nothing. */
function isWorthShowing({ role, name, value, isUnopened }: Widget): boolean {
  return (
    !['group', 'unknown', 'separator', 'scroll_bar'].includes(role) ||
    Boolean(name || (role === 'group' && (value || isUnopened)))
  );
}

/** Short names for elements. One element keeps its name, and no name is given to another. */
export class References {
  readonly #names = new LRUCache<string, string>({ max: MAX_REMEMBERED });
  readonly #places = new LRUCache<string, Place>({ max: MAX_REMEMBERED });
  #count = 0;

  of({ pid, steps }: Place): string {
    const key = `${pid}\n${keyOf({ steps })}`;
    const name = this.#names.get(key) ?? `${steps.length === 1 ? 'w' : 'n'}${++this.#count}`;
    this.#names.set(key, name);
    this.#places.set(name, { pid, steps });
    return name;
  }

  placeOf(name: string): Place {
    const place = this.#places.get(name);
    if (!place) throw new Problem('computerRefStale');
    return place;
  }

  outline(pid: number, widgets: Widget[]): string[] {
    const depths: number[] = [];
    return widgets.filter(isWorthShowing).map((widget) => {
      while ((depths.at(-1) ?? 0) >= widget.steps.length) depths.pop();
      return ' '.repeat(depths.push(widget.steps.length) - 1) + this.#lineOf(pid, widget);
    });
  }

  /** `+` came, `-` went, and `~` is now so. What went with its parent is not listed. */
  changes(pid: number, before: Widget[], after: Widget[]): string[] {
    const [old, present] = [before, after].map(
      (widgets) => new Map(widgets.map((each) => [keyOf(each), each])),
    );
    const factsOf = ({ name, value, states }: Widget): string => JSON.stringify([name, value, states]);
    const gone = before.filter(
      ({ steps }) =>
        !present?.has(keyOf({ steps })) &&
        (steps.length === 1 || present?.has(keyOf({ steps: steps.slice(0, -1) }))),
    );
    const lines = [
      ...gone.map((widget) => `- ${this.#lineOf(pid, widget)}`),
      ...after.filter(isWorthShowing).flatMap((widget) => {
        const earlier = old?.get(keyOf(widget));
        return earlier && factsOf(earlier) === factsOf(widget)
          ? []
          : `${earlier ? '~' : '+'} ${this.#lineOf(pid, widget)}`;
      }),
    ];
    const more = lines.length - MAX_CHANGES;
    return more > 0 ? [...lines.slice(0, MAX_CHANGES), `… and ${more} more`] : lines;
  }

  #lineOf(pid: number, { steps, role, name, value, isSecret, states, actions, isUnopened }: Widget): string {
    const others = actions.filter((action) => action !== 'press' && action !== 'focus');
    const words = [
      role,
      name && quoted(name),
      `[${this.of({ pid, steps })}]`,
      isSecret ? '= [hidden]' : value !== null && value !== name && `= ${quoted(value)}`,
      ...states,
      others.length > 0 && `(${others.join(', ')})`,
      isUnopened && '… read it for what is in it',
    ];
    return words.filter(Boolean).join(' ');
  }
}
