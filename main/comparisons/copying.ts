import { constants, existsSync, type Stats, statSync } from 'node:fs';
import { chmod, copyFile, cp, mkdir, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { Problem, type ProblemReport } from '../../shared/problems/problem.ts';
import { readLedger } from '../exchange/ledgers.ts';
import { explainWriteError, isOutOfReach, statIfReachable } from '../platform/file-errors.ts';
import { linkTo } from '../platform/files.ts';
import { pathWithin } from '../platform/paths.ts';
import { prepareProject, recordsPath } from '../projects/project-folder.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { machineId } from '../provenance/store/machine.ts';
import { hashFile } from '../provenance/store/objects.ts';
import { isConfidential, readPolicy } from '../provenance/store/policy.ts';
import { stampOf } from '../provenance/store/project-files.ts';
import { type ProjectLocation, ProjectRecords } from '../provenance/store/project-records.ts';
import { mapConcurrently } from '../runs/concurrently.ts';
import { Scope } from '../runs/scope.ts';
import type { Baseline } from './comparison-store.ts';
import { clonesInto, planCopy, type Treatment } from './copy-plan.ts';
import { namesOf, type Survey, survey } from './survey.ts';

interface Order extends ProjectLocation {
  /** The comparison's own folder, which holds the copies. */
  folder: string;
  copies: string[];
  isConfined: boolean;
}

export function sharedFolder(folder: string): string {
  return path.join(folder, '.shared');
}

export function ownLedger({ root, stateDir }: ProjectLocation): string {
  return recordsPath(root, 'ledger', `${machineId(stateDir)}.jsonl`);
}

/** Makes the copies, all of one moment's content, and returns for each what it started with. */
export async function copyProject(order: Order): Promise<{ baselines: Baseline[]; notes: ProblemReport[] }> {
  const { root, folder, copies, isConfined } = order;
  const found = await survey(new Scope(order), path.dirname(folder));
  const policy = readPolicy(root);
  try {
    for (const copy of copies) {
      for (const name of found.folders) await mkdir(path.join(copy, name), { recursive: true });
    }
    const sample = found.files
      .entries()
      .find(([name, { size }]) => size > 0 && !isConfidential(policy, name));
    const canClone = sample !== undefined && (await clonesInto(path.join(root, sample[0]), folder));
    const plan = planCopy(found.files, { policy, canClone, isConfined });
    const treated = (treatment: Treatment): string[] =>
      [...plan.keys()].filter((name) => plan.get(name) === treatment);

    const files = await copyFiles(order, found, plan);
    const lent = treated('lent');
    const links = [...lent, ...found.software, ...found.links];
    const baselines: Baseline[] = [];
    for (const copy of copies) {
      for (const name of links) await relink(root, copy, name, found.links.includes(name));
      baselines.push({
        ledgerBytes: await copyRecords(order, copy),
        files: files.map((file) => ({ ...file, copied: stampOf(statSync(path.join(copy, file.path))) })),
        links,
        lent,
      });
    }
    const remarks = {
      inputsShared: treated('shared'),
      originalsLinked: [...lent, ...found.software, ...found.links.filter((name) => leaves(root, name))],
      confidentialLeftOut: treated('withheld'),
      unreadableLeftOut: found.unreadable,
    };
    return { baselines, notes: notesOf(remarks) };
  } catch (error) {
    throw explainWriteError(error, folder);
  }
}

type Remark = 'inputsShared' | 'originalsLinked' | 'confidentialLeftOut' | 'unreadableLeftOut';

function notesOf(remarks: Record<Remark, string[]>): ProblemReport[] {
  return (Object.entries(remarks) as [Remark, string[]][])
    .filter(([, paths]) => paths.length > 0)
    .map(([code, paths]) => new Problem(code, { paths: namesOf(paths) }).report);
}

type Copied = Omit<Baseline['files'][number], 'copied'>;

async function copyFiles(order: Order, found: Survey, plan: Map<string, Treatment>): Promise<Copied[]> {
  const copied = await mapConcurrently([...found.files], async ([name, stats]) => {
    const treatment = plan.get(name);
    if (treatment === 'lent' || treatment === 'withheld') return [];
    const targets = order.copies.map((copy) => path.join(copy, name));
    const first =
      treatment === 'shared' ? path.join(sharedFolder(order.folder), name) : (targets.shift() ?? '');
    await mkdir(path.dirname(first), { recursive: true });
    try {
      await duplicate(path.join(order.root, name), first, stats);
    } catch (error) {
      if (!isOutOfReach(error)) throw error;
      found.unreadable.push(name);
      return [];
    }
    if (treatment === 'shared') await chmod(first, stats.mode & 0o555);
    for (const target of targets) {
      await (treatment === 'shared' ? linkTo(first, target, 'file') : duplicate(first, target, stats));
    }
    return [
      { path: name, original: stampOf(stats), sha256: treatment === 'own' ? await hashFile(first) : null },
    ];
  });
  return copied.flat();
}

/** With its date, which `make` goes by. */
async function duplicate(source: string, target: string, { atime, mtime }: Stats): Promise<void> {
  await copyFile(source, target, constants.COPYFILE_FICLONE);
  await utimes(target, atime, mtime);
}

function leaves(root: string, name: string): boolean {
  return pathWithin(root, realPath(path.join(root, name))) === undefined;
}

/** A link within the project must lead to the copy's file, however it was written. A broken one is dropped. */
async function relink(root: string, copy: string, name: string, isLink: boolean): Promise<void> {
  const real = realPath(path.join(root, name));
  const inside = isLink ? pathWithin(root, real) : undefined;
  const stats = statIfReachable(real);
  if (!stats) return;
  const target = inside === undefined ? real : path.join(copy, inside);
  await linkTo(target, path.join(copy, name), stats.isDirectory() ? 'folder' : 'file');
}

/** The ledger, so that agents can trace and rebuild. Old versions stay behind, and the copy's ledger says so. */
async function copyRecords({ root, stateDir }: Order, copy: string): Promise<number> {
  prepareProject(copy);
  for (const name of ['ledger', 'storage.json'].filter((part) => existsSync(recordsPath(root, part)))) {
    await cp(recordsPath(root, name), recordsPath(copy, name), { recursive: true, dereference: true });
  }
  using records = new ProjectRecords({ root: copy, stateDir });
  const stored = readLedger(copy).records.flatMap(({ record }) => ('stored' in record ? record.stored : []));
  records.append([{ type: 'prune', removed: [...new Set(stored)] }]);
  return (await stat(ownLedger(records))).size;
}
