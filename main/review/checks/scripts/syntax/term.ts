import type { Node } from 'web-tree-sitter';
import type { Place } from '../../../../../shared/domain/review.ts';

/** Some of a script: all of it, or a notebook's cell. */
export interface Piece {
  source: string;
  place: Place;
}

/** What the rules know of Python's and R's syntax. Brackets, comments and pipes are gone. */
export interface Shape {
  /**
   * | Kind          | `name`               | `owner`                | `parts`                    |
   * | ------------- | -------------------- | ---------------------- | -------------------------- |
   * | `name`        | variable, column     | `x` of `x.a`, `x["a"]` |                            |
   * | `call`        | function             | `x` of `x.f()`, `x::f` | arguments without a name   |
   * | `index`       |                      | `x` of `x[i]`          | the indices                |
   * | `operation`   | operator             |                        | operands                   |
   * | `assignment`  |                      |                        | target, value              |
   * | `loop`        |                      |                        | variable, sequence, body…  |
   * | `function`    | its own, if any      |                        | parameters as a list, body |
   * | `import`      | as it is then called |                        | its whole name             |
   * | `alternative` |                      |                        | what follows an `else`     |
   */
  kind:
    | 'name'
    | 'call'
    | 'index'
    | 'slice'
    | 'operation'
    | 'assignment'
    | 'loop'
    | 'function'
    | 'import'
    | 'alternative'
    | 'string'
    | 'number'
    | 'list'
    | 'other';
  name?: string;
  owner?: Term;
  parts?: Term[];
  /** Of a call or a dictionary. */
  named?: [string, Term][];
}

export class Term {
  readonly kind: Shape['kind'];
  readonly name: string;
  readonly owner: Term | undefined;
  readonly parts: Term[];
  readonly named: Map<string, Term>;
  readonly place: Place;
  readonly text: string;
  parent: Term | undefined;
  /** Its position in the script. */
  order = 0;

  constructor({ kind, name = '', owner, parts = [], named }: Shape, node: Node, { source, place }: Piece) {
    this.kind = kind;
    this.name = name;
    this.owner = owner;
    this.parts = parts;
    this.named = new Map(named);
    this.place = { ...place, line: place.line + node.startPosition.row };
    this.text = source.slice(node.startIndex, node.endIndex);
    for (const child of this.#children) child.parent = this;
  }

  get #children(): Term[] {
    return [...(this.owner ? [this.owner] : []), ...this.parts, ...this.named.values()];
  }

  /** All that is in it, in the order of evaluation, and last itself. */
  within(found: Term[] = []): Term[] {
    for (const child of this.#children) child.within(found);
    found.push(this);
    return found;
  }

  /** The innermost term around it that passes a test. */
  around(test: (term: Term) => boolean): Term | undefined {
    return this.parent && (test(this.parent) ? this.parent : this.parent.around(test));
  }

  is(kind: Shape['kind'], name: RegExp = /^/): boolean {
    return this.kind === kind && name.test(this.name);
  }

  /** The first of these arguments that is given, and is not `None` or `NULL`. */
  given(...names: string[]): Term | undefined {
    return names
      .map((name) => this.named.get(name))
      .find((term) => term && !/^(None|NULL|NA)$/.test(term.text));
  }
}
