import type { ExportPart } from '../../../shared/domain/exchange.ts';
import { pathWithin } from '../../platform/paths.ts';
import { versionsIn } from '../../provenance/store/records.ts';
import type { DatedRecord } from '../ledgers.ts';
import type { Planning } from '../plan.ts';
import { logLabel, ruleOnLog } from '../selection/logs.ts';
import type { Ruling } from '../selection/screen.ts';

interface Use {
  name: string;
  part: ExportPart;
  ruling: Ruling;
}

/**
 * Takes the stored objects that some records name. One that no record names could be anything, and stays. Returns the
 * hashes of those that leave, and of those on disk that do not.
 */
export async function addObjects(
  planning: Planning,
  dated: DatedRecord[],
): Promise<{ left: Set<string>; withheld: string[] }> {
  const { records, screen, tally } = planning;
  const sizes = new Map(records.objects.list().map(({ sha256, size }) => [sha256, size]));
  const uses = new Map<string, Use>();
  const note = (sha256: string, use: Use): void => {
    const earlier = uses.get(sha256);
    if (!earlier || weightOf(use) > weightOf(earlier)) uses.set(sha256, use);
  };
  const seen = new Set<string>();
  for (const { record } of dated) {
    for (const { path, sha256 } of versionsIn(record)) {
      const size = sha256 === null ? undefined : sizes.get(sha256);
      if (sha256 === null || size === undefined || seen.has(sha256 + path)) continue;
      seen.add(sha256 + path);
      note(sha256, { name: path, part: 'versions', ruling: await screen.version({ path, sha256, size }) });
    }
    if (record.type === 'run' && record.run.log && sizes.has(record.run.log)) {
      // A later record of the run knows what its background work read too.
      const run = records.index.run(record.run.id) ?? record.run;
      const ruling = await ruleOnLog(planning, run, record.run.log);
      note(record.run.log, { name: logLabel(run), part: 'logs', ruling });
    }
  }

  const left = new Set<string>();
  for (const [sha256, { name, part, ruling }] of uses) {
    if (ruling.reason) {
      tally.withhold(ruling.reason, { name, part, size: sizes.get(sha256) ?? 0 });
      continue;
    }
    const stored = pathWithin(records.root, records.objects.pathOf(sha256)) ?? '';
    tally.leave(part, name, { name: stored, source: { ...ruling.source, executable: false } });
    left.add(sha256);
  }
  const named = new Set(dated.flatMap(({ record }) => ('stored' in record ? record.stored : [])));
  return { left, withheld: [...sizes.keys()].filter((sha256) => named.has(sha256) && !left.has(sha256)) };
}

/** The same bytes may be several versions and logs. One reason to guard them outweighs all else. */
function weightOf({ part, ruling: { reason } }: Use): number {
  if (reason === 'declined') return 0;
  if (reason === 'secret' || reason === 'restricted') return 4;
  if (reason) return 3;
  return part === 'logs' ? 1 : 2;
}
