import type { Language } from './syntax/parsing.ts';
import type { Term } from './syntax/term.ts';

const MAX_HOPS = 5;

/** A parsed script, or a notebook's cells in order. */
export class Script {
  readonly language: Language;
  readonly terms: Term[];
  /** Those that ran in one process with it, itself included. */
  readonly peers = new Set<Script>([this]);
  readonly #byKind: Map<Term['kind'], Term[]>;
  readonly #assignments: Map<string | undefined, Term[]>;
  readonly #imports: Map<string, string | undefined>;

  constructor(language: Language, roots: Term[]) {
    this.language = language;
    this.terms = roots.flatMap((root) => root.within());
    for (const [order, term] of this.terms.entries()) term.order = order;
    this.#byKind = Map.groupBy(this.terms, ({ kind }) => kind);
    this.#assignments = Map.groupBy(this.all('assignment'), ({ parts: [target] }) => target?.text);
    this.#imports = new Map(this.all('import').map(({ name, parts: [whole] }) => [name, whole?.name]));
  }

  all(kind: Term['kind'], name?: RegExp): Term[] {
    return this.#byKind.get(kind)?.filter((term) => term.is(kind, name)) ?? [];
  }

  /** In a name, a string or an argument's name, but not in a comment. */
  mentions(pattern: RegExp): boolean {
    return this.terms.some(
      ({ name, named }) => pattern.test(name) || named.keys().some((key) => pattern.test(key)),
    );
  }

  /** Such as `numpy.random.normal` for `np.random.normal`. */
  pathOf({ name, owner }: Term): string {
    return owner ? `${this.pathOf(owner)}.${name}` : (this.#imports.get(name) ?? name);
  }

  /** What a name was last given, as far as that can be read off. Anything else is its own value. */
  valueOf(term: Term, hops = MAX_HOPS): Term {
    if (!term.is('name') || hops === 0) return term;
    const scopeOf = (inner: Term): Term | undefined => inner.around((outer) => outer.is('function'));
    const scope = scopeOf(term);
    const assignments = this.#assignments.get(term.text) ?? [];
    const local = assignments.findLast((each) => each.order < term.order && scopeOf(each) === scope);
    const isParameter = scope?.parts[0]?.within().some(({ name }) => name === term.name);
    const global = scope && !isParameter ? assignments.findLast((each) => !scopeOf(each)) : undefined;
    const value = (local ?? global)?.parts[1];
    return value ? this.valueOf(value, hops - 1) : term;
  }

  numberOf(term: Term | undefined): number | undefined {
    const value = term && this.valueOf(term);
    return value?.is('number') ? Number(value.name) : undefined;
  }

  /** How many items a sequence has, if that is written out. */
  lengthOf(sequence: Term | undefined): number | undefined {
    const value = sequence && this.valueOf(sequence);
    if (!value) return undefined;
    if (value.is('list')) return value.parts.length + value.named.size;
    if (value.is('call', /^(enumerate|zip|sorted|seq_along|items)$/)) {
      return this.lengthOf(value.parts[0] ?? value.owner);
    }
    const isRange = value.is('call', /^(range|seq_len)$/) || value.is('operation', /^:$/);
    const [first, last, ...step] = isRange
      ? value.parts.map((part) => this.numberOf(part) ?? Number.NaN)
      : [];
    if (first === undefined || step.length > 0) return undefined;
    return (last === undefined ? first : last - first + Number(value.is('operation'))) || undefined;
  }
}

/** The loop that repeats a term. Its sequence is evaluated only once. */
export function loopAround(term: Term): Term | undefined {
  const isBody = ({ parent }: Term, index: number): boolean => Boolean(parent?.is('loop')) && index > 1;
  for (let inner = term; inner.parent; inner = inner.parent) {
    const { parent } = inner;
    if (isBody(inner, parent.parts.indexOf(inner))) return parent;
    const isApplied = inner.is('function') || inner.is('operation', /^~$/);
    if (isApplied && parent.is('call', /^([slvmt]?apply|p?map2?(_\w+)?|Map|by)$/)) return parent;
  }
  return undefined;
}

/** In lower case: `bodyMass_kg` has body, mass and kg. */
export function wordsIn(name: string): string[] {
  return (
    name
      .replaceAll(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}
