import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { Reading } from './documents/reading.ts';
import { Literals } from './numbers/literals.ts';
import { Matcher } from './numbers/matcher.ts';
import { type Mention, mentionsIn } from './numbers/mentions.ts';
import { isRound } from './numbers/numerals.ts';
import { runOrigins } from './numbers/origins.ts';
import { valuesInText } from './numbers/values.ts';

/**
 * The numbers of a plain text that some runs neither wrote nor printed, and that `quoted` does not hold either. A
 * fraction that was typed into a run and came out unchanged does not count, nor does one that matches only by chance.
 */
export async function unsupportedNumbers(
  records: ProjectRecords,
  text: string,
  runIds: string[],
  quoted = '',
): Promise<string[]> {
  const reading = new Reading();
  const place = { path: '', line: 1 };
  for (const line of text.split('\n')) {
    reading.begin();
    reading.write(line, place);
  }
  const runs = runIds.flatMap((id) => records.index.run(id) ?? []);
  const { origins } = await runOrigins(records, runs);
  const matcher = new Matcher([
    ...origins,
    { kind: 'work', series: '', isSuperseded: false, values: valuesInText(quoted) },
  ]);
  const literals = new Literals(records);
  const isSupported = (mention: Mention): boolean =>
    matcher
      .matches(mention)
      .some(
        (match) =>
          (mention.isWhole || isRound(mention) || !literals.find(match)) && !matcher.isChance(mention, match),
      );
  return mentionsIn(reading.finish('markdown', '').passages)
    .filter((mention) => mention.weight === 'result' && !isSupported(mention))
    .map((mention) => mention.text);
}
