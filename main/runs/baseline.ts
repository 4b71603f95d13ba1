import type { Stats } from 'node:fs';
import { z } from 'zod';
import { SMALL_FILE_BYTES, stampOf } from '../provenance/store/project-files.ts';
import type { ProjectRecords } from '../provenance/store/project-records.ts';
import { scanFolders } from './observers/folder.ts';
import type { Scope } from './scope.ts';

/** How much one command may spend on copies of files that it does not name. The next one goes on from there. */
const SPARE_FILES = 200;
const SPARE_BYTES = 8 * 1024 * 1024;
const ALL_SPARE_BYTES = 64 * 1024 * 1024;
const NAMED_BYTES = 256 * 1024 * 1024;

const Before = z.object({
  stamp: z.string(),
  size: z.int(),
  modifiedMs: z.number(),
  sha256: z.string().optional(),
});
export type Before = z.infer<typeof Before>;

/** The project just before a run. Observers report afterwards, when what was overwritten is gone. */
export const Baseline = z.object({
  files: z.array(z.tuple([z.string(), Before])),
  complete: z.boolean(),
  limit: z.int(),
});
export type Baseline = z.infer<typeof Baseline>;

interface Plan {
  folder: string;
  limit: number;
  named: string[];
  declared: string[];
}

export async function takeBaseline(records: ProjectRecords, scope: Scope, plan: Plan): Promise<Baseline> {
  const { files } = records;
  const scan = scanFolders(scope, [plan.folder, ''], plan.limit);
  const before = new Map<string, Before>();
  const note = (file: string, stats: Stats, sha256: string | undefined): void =>
    void before.set(file, { stamp: stampOf(stats), size: stats.size, modifiedMs: stats.mtimeMs, sha256 });

  const declared = new Set(plan.declared);
  const likely = new Map<string, Stats>();
  let namedBytes = 0;
  for (const file of new Set([...declared, ...plan.named])) {
    const stats = files.stat(file);
    if (!stats) continue;
    if (stats.size <= SMALL_FILE_BYTES) likely.set(file, stats);
    else if (
      declared.has(file) ||
      (files.mayCopy(file, stats.size) && (namedBytes += stats.size) <= NAMED_BYTES)
    ) {
      note(file, stats, (await files.keep(file))?.sha256);
    } else note(file, stats, files.knownHash(file, stampOf(stats)));
  }

  let spareFiles = 0;
  let spareRoom = Math.min(SPARE_BYTES, ALL_SPARE_BYTES - files.spareBytes());
  records.index.transaction(() => {
    for (const [file, stats] of likely) {
      const known = files.knownHash(file, stampOf(stats));
      note(file, stats, known && files.isHeld(known) ? known : files.holdSpare(file, stats));
    }
    for (const [file, stats] of scan.files) {
      if (before.has(file)) continue;
      const known = files.knownHash(file, stampOf(stats));
      const affordable =
        stats.size <= SMALL_FILE_BYTES && spareFiles < SPARE_FILES && stats.size <= spareRoom;
      if (!affordable || (known && (files.isHeld(known) || !files.mayCopy(file, stats.size)))) {
        note(file, stats, known);
      } else {
        note(file, stats, files.holdSpare(file, stats));
        spareFiles += 1;
        spareRoom -= stats.size;
      }
    }
  });
  return { files: [...before], complete: scan.complete, limit: plan.limit };
}
