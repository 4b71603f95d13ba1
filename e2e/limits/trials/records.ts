import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { openArchive } from '../../../main/exchange/archive/reader.ts';
import { importArchive } from '../../../main/exchange/archive/unpack.ts';
import { ForeignRun, readRecords } from '../../../main/exchange/open-science/records.ts';
import { differenceOf } from '../../../main/provenance/difference.ts';
import { compareBytes } from '../../../main/replay/equivalence/compare.ts';
import { KeepBudget } from '../../../main/runs/keep-budget.ts';
import { RunLog } from '../../../main/runs/run-log.ts';
import { forge, listed } from '../../exchange/support.ts';
import { openProject } from '../../review/support.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { declaringEntries, declaringSize } from '../declared.ts';
import { emptyFiles, folderWith, sparse } from '../files.ts';
import type { Host } from '../host.ts';
import { cut, edge, heavy, letters, refused, repeat, times, type Trials } from '../trial.ts';

const saved = (content) => path.join(folderWith({ file: content }), 'file');
const open = (zip: Uint8Array) => openArchive(saved(zip), 'a.zip');

/** An archive that passes this check fails at the next: its file is not what it claims to be. */
async function unpack(sizeOf: (packed: number) => number, noise: number) {
  const content = randomBytes(noise);
  const claiming = (size: number) =>
    declaringSize(
      forge({
        manifest: { files: [{ ...listed('a', content), size }] },
        entries: { 'project/a': [content, { level: 1 }] },
      }),
      size,
    );
  const zip = claiming(sizeOf(claiming(sizeOf(noise)).length));
  await importArchive(saved(zip), {
    directory: undefined,
    parent: scratchFolder(),
    allowExpansion: false,
  }).catch((error) => {
    if (!['archiveFileChanged', 'archiveNeedsSpace'].includes(error.code)) throw error;
  });
}

/** Whether a run's budget refuses to copy the last of files of these sizes. */
async function isLastLeft(sizes: number[]): Promise<boolean> {
  const { files } = openProject().records;
  const budget = new KeepBudget({ files, objects: { addFile: () => undefined } } as never);
  let isKept = true;
  for (const size of sizes) isKept = await budget.keepCopy('a', 'a', size);
  return !isKept;
}

async function record(host: Host, files, command: string) {
  const { root } = await host.project(files);
  const options = { cwd: root };
  await host.sandbox.run(['record', '--', 'sh', '-c', command], options);
  return (...args: string[]) => host.sandbox.run(args, options).then(({ stdout }) => stdout);
}

function areEquivalent(wrap: (text: string) => Buffer): boolean {
  return (
    compareBytes(wrap('0.30000000000000004'), wrap('0.3'), {
      tolerance: 1e-9,
      recordedAt: [],
      repeatedAt: [],
      roots: [],
    }).verdict === 'equivalent'
  );
}

export const records: Trials = {
  Provenance: {
    'A version that is kept': cut((size) => isLastLeft([size])),
    'Files that one run adds to the store': cut((count) => isLastLeft(times(count, () => 1))),
    'What one run adds to the store': cut((size) =>
      isLastLeft([...times(16, () => Math.floor(size / 16)), size % 16]),
    ),
    "A run's log": cut((size) => {
      const log = new RunLog();
      log.add(Buffer.alloc(size, 'x'));
      return log.text().includes('left out');
    }),
    'Entries compared around a run without strace, or after a turn': heavy(
      refused('writes may be missing', async (count, host) => {
        await host.api.settings.update({ observeWithStrace: false });
        onTestFinished(() => host.api.settings.update({ observeWithStrace: true }));
        const { root } = await host.project(emptyFiles(count));
        const { stderr } = await host.sandbox.run(['record', '--', 'touch', '0'], { cwd: root });
        throw new Error(stderr);
      }),
    ),
    'Nodes in a lineage': refused('limit', (limit, { api }) =>
      api.provenance.lineage({ projectId: 'a', path: 'a', limit }),
    ),
    'A version in `diff`': refused('fileTooLarge', async (size) => {
      const project = openProject();
      await repeat(2, (at) => project.run({ writes: { 'a.txt': letters(at * size) } }));
      await differenceOf(project.records, 'a.txt', {});
    }),
  },
  Reproducing: {
    'An output that is compared by content': heavy(
      cut(async (size, host) => {
        // The last digits differ at each run.
        const line = `printf '0.1%020d\\n' $(date +%N)`;
        const padding = `head -c ${size - 24} /dev/zero | tr '\\0' '\\n'`;
        const benchtop = await record(host, {}, `(${padding}; ${line}) > out.txt`);
        return !(await benchtop('--json', 'reproduce', 'out.txt')).includes('"equivalent"');
      }),
    ),
    'Such an output, unpacked': heavy(
      cut((size) => {
        const packed = gzipSync(Buffer.alloc(size), { level: 1 });
        const later = Buffer.from(packed).fill(1, 4, 8);
        return compareBytes(packed, later, {} as never).verdict === 'different';
      }),
    ),
    'Archives within archives': cut(
      (depth) =>
        !areEquivalent((text) =>
          times(depth, () => gzipSync).reduce((bytes, pack) => pack(bytes), Buffer.from(text)),
        ),
    ),
  },
  Sharing: {
    'Files, or empty folders, in an archive': refused('manifestDamaged', (count) =>
      open(forge({ manifest: { folders: times(count, () => 'a') } })),
    ),
    'Entries in its ZIP': refused('archiveTooManyFiles', (count) => open(declaringEntries(count))),
    'Its manifest': refused('manifestDamaged', (size) => open(declaringSize(forge({}), size))),
    'What an archive may always unpack to': edge('archiveExpandsTooFar', (size) => unpack(() => size, 100)),
    'Times that an archive may expand': heavy(
      edge('archiveExpandsTooFar', (ratio) => unpack((packed) => (packed - 100) * ratio, 11 * 2 ** 20)),
    ),
    "A file of Open Science Desktop's records": refused('importFileTooLarge', (size) =>
      readRecords(saved(sparse(size)), ForeignRun, []),
    ),
  },
};
