import type { NumberSource, Place } from '../../../shared/domain/review.ts';
import { firstFew, shorten } from '../../../shared/wording.ts';
import type { ProjectRecords } from '../../provenance/store/project-records.ts';
import type { Remark } from '../remark.ts';
import { isRound } from './numerals.ts';
import type { Tracing } from './tracer.ts';
import type { Entry } from './value-index.ts';

const COMMAND_LENGTH = 60;
const MAX_REASONS = 3;

export function sourceOf(
  { index }: ProjectRecords,
  { origin, value, label, line, within }: Entry,
): NumberSource {
  const { kind, path, version, work } = origin;
  const run = origin.run === undefined ? undefined : index.run(origin.run);
  return {
    kind,
    path,
    sha256: version,
    key: within ?? label,
    line: /^(cell|abstract)/.test(within ?? '') ? undefined : line,
    value,
    excerpt: within && label.trim(),
    run: run && { id: run.id, command: shorten(run.command.trim().split('\n', 1)[0] ?? '', COMMAND_LENGTH) },
    work,
  };
}

function nameOf({ kind, path, run, work }: NumberSource): string {
  if (work !== undefined) return work;
  return path ?? `${kind === 'log' ? 'the log of' : 'the command'} \`${run?.command}\``;
}

export function describeSource(source: NumberSource): string {
  return source.key === '' ? nameOf(source) : `${nameOf(source)} (${source.key})`;
}

export function listed(paths: string[]): string {
  return firstFew(paths, MAX_REASONS);
}

function shown(value: number): string {
  return String(Number(value.toPrecision(Number.isInteger(value) ? 15 : 6)));
}

/** What is wrong with a number, if anything is. Numbers from one source that is out of date get the same remark. */
export function remarkOn(records: ProjectRecords, tracing: Tracing, place: Place): Remark | undefined {
  const { mention, state, because } = tracing;
  const { text, context, weight, citations } = mention;
  const [source, instead] = [tracing.source, tracing.instead].map(
    (entry) => entry && sourceOf(records, entry),
  );
  const where = source && describeSource(source);
  const hint = instead ? ` The nearest is ${shown(instead.value)}, in ${describeSource(instead)}.` : '';
  const remark = (name: string, severity: Remark['severity'], message: string): Remark => ({
    check: `number.${name}`,
    severity,
    place,
    message,
    about: `${text} ${context}`,
  });
  switch (state) {
    case 'traced':
      return undefined;
    case 'typed':
      if (mention.isWhole || isRound(mention)) return undefined;
      return remark(
        'typed',
        'warning',
        `${text} was typed into ${where}, and no run computed it. If it is a result, have the script compute it.`,
      );
    case 'chance':
      return remark(
        'chance',
        'warning',
        `${text} matches ${where}, but among so many values a number this short would match by chance, so that is no evidence. Save it under its own name in a file of results.`,
      );
    case 'unchecked':
      return remark(
        'unchecked',
        'warning',
        `${text} was not checked: no run gave it, and the library does not hold the full text of the work that is cited.${hint} Add that, with \`benchtop literature fetch\` or as a PDF.`,
      );
    case 'untraced': {
      const sought =
        citations.length > 0
          ? 'recorded output or log, nor in the work that is cited'
          : 'recorded output or log';
      return remark(
        'untraced',
        weight === 'result' || instead ? 'error' : 'warning',
        `${text} is in no ${sought}.${hint} Correct it, compute it in a recorded run, or cite its source.`,
      );
    }
    case 'outdated': {
      if (source && because) {
        const fix = source.path === undefined ? 'Run that again' : 'Run `benchtop rebuild`';
        const message = `Numbers here come from ${nameOf(source)}, which is out of date because of a change to ${listed(because)}. ${fix}, and review again.`;
        return { check: 'number.stale', severity: 'error', place, message };
      }
      const now = instead ? `It is now ${shown(instead.value)}.` : 'The latest has no such value.';
      return remark('outdated', 'error', `${text} matches only an earlier version of ${where}. ${now}`);
    }
  }
}
