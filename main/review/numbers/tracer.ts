import { markupOf } from '../../../shared/domain/manuscript.ts';
import type { NumberState } from '../../../shared/domain/review.ts';
import { ancestry, type Graph, reasonsFor, type Step } from '../../provenance/graph.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { CitedTexts } from './cited-texts.ts';
import { Literals } from './literals.ts';
import { type Match, Matcher } from './matcher.ts';
import type { Mention } from './mentions.ts';
import { isRound } from './numerals.ts';
import type { Origin } from './origins.ts';
import type { Entry } from './value-index.ts';

/** How many of the best matches are looked into. */
const CANDIDATES = 8;

export interface Tracing {
  mention: Mention;
  state: NumberState;
  source?: Entry;
  /** What stands in the source's place now or, for a number with no source, what was probably meant. */
  instead?: Entry;
  /** Why the source is out of date. */
  because?: string[];
}

interface Means {
  records: ProjectRecords;
  graph: Graph;
  origins: Origin[];
  cited: CitedTexts;
  /** Files that the document is known to draw on. */
  tied: string[];
}

/** Decides where each of a document's numbers comes from. */
export class Tracer {
  readonly #means: Means;
  readonly #matcher: Matcher;
  readonly #literals: Literals;
  readonly #steps = new Map<Origin, Step>();

  constructor(means: Means) {
    this.#means = means;
    this.#matcher = new Matcher(means.origins);
    this.#literals = new Literals(means.records);
  }

  /** The runs behind the numbers that were traced. */
  get steps(): Step[] {
    return [...new Set(this.#steps.values())];
  }

  /** `known` are the runs behind the figures. Slight numbers that match nothing are left out. */
  async traceAll(mentions: Mention[], known: Step[]): Promise<Tracing[]> {
    this.#matcher.tie(this.#means.tied);
    this.#matcher.tieByAgreement(mentions);
    const tracings: Tracing[] = [];
    for (const mention of mentions) tracings.push(await this.#trace(mention));

    const runs = new Set([...known, ...this.steps].flatMap(ancestry).map(({ run }) => run));
    const code = new Matcher(
      [...runs].flatMap((run) => this.#literals.originsOf(run).filter(isCode(run.outputs))),
    );
    const quoted = Map.groupBy(tracings, ({ state, source }) =>
      state === 'traced' ? source?.value : undefined,
    );
    return tracings
      .map((tracing) => this.#againstRivals(asSetting(tracing, code), quoted))
      .filter(({ mention, state }) => mention.weight !== 'count' || ['traced', 'outdated'].includes(state));
  }

  async #trace(mention: Mention): Promise<Tracing> {
    const recorded = await this.#inRecords(mention);
    if (
      mention.citations.length === 0 ||
      (recorded.state === 'traced' && (recorded.source as Match).shared > 0)
    ) {
      return recorded;
    }
    const { matcher, isWhole } = this.#means.cited.of(mention.citations);
    const [source] = matcher.matches(mention);
    if (source && (source.shared > 0 || !matcher.isChance(mention, source))) {
      return { mention, state: 'traced', source };
    }
    if (recorded.state !== 'untraced') return recorded;
    if (source) return { mention, state: 'chance', source };
    return { mention, state: isWhole ? 'untraced' : 'unchecked', instead: matcher.nearMisses(mention)[0] };
  }

  async #inRecords(mention: Mention): Promise<Tracing> {
    const all = this.#matcher.matches(mention);
    // Looking into a match is costly, and the first usually settles it.
    const admissible = (): IteratorObject<Match> =>
      all
        .values()
        .filter((match) => this.#isAdmissible(mention, match))
        .take(CANDIDATES);
    const isFirm = (match: Match): boolean => !this.#matcher.isChance(mention, match);
    const isPresent = ({ origin }: Match): boolean => !origin.isSuperseded;
    const best = admissible().find(isFirm);
    if (!best) {
      const source = admissible().find((match) => isPresent(match) && match.origin.kind !== 'data');
      return { mention, state: source ? 'chance' : 'untraced', source };
    }
    const instead = isPresent(best) ? undefined : this.#successorOf(best);
    const hasChanged = instead && !all.some(({ value }) => value === instead.value);
    const present = isPresent(best) ? best : !hasChanged && admissible().filter(isPresent).find(isFirm);
    if (!present) {
      await this.#stepOf(instead ?? best);
      return { mention, state: 'outdated', source: best, instead };
    }
    if (await this.#isSound(mention, present)) return { mention, state: 'traced', source: present };
    for (const source of admissible().filter(
      (other) => isPresent(other) && other.shared >= present.shared && isFirm(other),
    )) {
      if (await this.#isSound(mention, source)) return { mention, state: 'traced', source };
    }
    const step = await this.#stepOf(present);
    if (step?.causes.size) return { mention, state: 'outdated', source: present, because: reasonsFor(step) };
    return { mention, state: 'typed', source: this.#literals.find(present) };
  }

  /** Up to date, and computed. */
  async #isSound(mention: Mention, match: Match): Promise<boolean> {
    return !(await this.#stepOf(match))?.causes.size && (isRound(mention) || !this.#literals.find(match));
  }

  #isAdmissible(mention: Mention, match: Match): boolean {
    const { origin, shared, value } = match;
    if (mention.weight === 'count' && (shared === 0 || !Number.isInteger(value))) return false;
    if (mention.text === '0' && !mention.isPercent && value !== 0) return false;
    if (origin.kind === 'data') return shared > 0 || mention.significant >= 4;
    // Prose that was passed through a command is still prose.
    const typed = this.#literals.find(match);
    return !typed || !(markupOf(origin.path ?? '') ?? markupOf(typed.origin.path ?? ''));
  }

  /** A wrong digit can land on another value. What gives it away is a value close by, which the sentence names but does not quote. */
  #againstRivals(tracing: Tracing, quoted: Map<number | undefined, Tracing[]>): Tracing {
    const { mention, state } = tracing;
    const source = tracing.source as Match | undefined;
    if (mention.weight === 'count' || tracing.instead || !['traced', 'chance', 'untraced'].includes(state)) {
      return tracing;
    }
    if (
      state === 'traced' &&
      source &&
      (source.origin.kind === 'work' || this.#matcher.isFullyNamed(source))
    ) {
      return tracing;
    }
    const isFree = (rival: Match): boolean => {
      const sentences = quoted.get(rival.value)?.map((other) => other.mention.context);
      return !sentences || (this.#matcher.isFullyNamed(rival) && !sentences.includes(mention.context));
    };
    const instead = this.#matcher
      .nearMisses(mention, state === 'traced' ? source?.shared : 0)
      .find((rival) => state === 'untraced' || isFree(rival));
    if (!instead) return tracing;
    const overrules = !source || this.#matcher.overrules(instead, source, state === 'chance');
    return overrules ? { mention, state: 'untraced', instead } : tracing;
  }

  /** The value with the same key in the latest version. In a text, that is the same place in a line with the same words. */
  #successorOf(old: Entry): Entry | undefined {
    const origin = this.#means.origins.find(
      ({ series, isSuperseded }) => series === old.origin.series && !isSuperseded,
    );
    const keyOf = ({ label, within }: Pick<Entry, 'label' | 'within'>): string =>
      within ? label.replaceAll(/[-+]?[\d.]*\d(e[-+]?\d+)?|\s/g, '') : label;
    const alike = (values: Origin['values'] = []): Origin['values'] =>
      values.filter((each) => keyOf(each) === keyOf(old));
    const position = alike(old.origin.values).findIndex(
      ({ value, line }) => value === old.value && line === old.line,
    );
    const value = alike(origin?.values)[position];
    return origin && value && { ...value, origin };
  }

  async #stepOf({ origin }: Entry): Promise<Step | undefined> {
    const { graph } = this.#means;
    const { path, run, version } = origin;
    if (run === undefined) return undefined;
    const step =
      this.#steps.get(origin) ??
      (path !== undefined && version === undefined
        ? (await graph.standingOf(path)).step
        : await graph.stepOfRun(run));
    if (step) this.#steps.set(origin, step);
    return step;
  }
}

/** A command that writes prose holds that prose, and not settings. */
function isCode(outputs: { path: string }[]): (origin: Origin) => boolean {
  return ({ path }) =>
    path === undefined ? !outputs.some((output) => markupOf(output.path)) : !markupOf(path);
}

/** A number that no run gave out may be one that a script was given. */
function asSetting(tracing: Tracing, code: Matcher): Tracing {
  const { mention, state } = tracing;
  if (!['untraced', 'chance', 'unchecked'].includes(state)) return tracing;
  const source = code
    .matches(mention)
    .find(
      ({ value, shared }) =>
        [mention.value, mention.value / 100].includes(value) && (shared > 0 || mention.weight === 'setting'),
    );
  return source ? { mention, state: 'typed', source } : tracing;
}
