import { z } from 'zod';
import { ProjectPath, Sha256, Timestamp } from '../../../shared/domain/common.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { describeIssues } from '../../../shared/validation.ts';
import { parseJson } from '../../store/json.ts';

export const ARCHIVE_FORMAT = 1;
export const MANIFEST_NAME = 'benchtop-archive.json';
/** Beside the manifest, and laid out as the project is, so that any unzip tool gives a working copy. */
export const PROJECT_FOLDER = 'project/';

export const MAX_ENTRIES = 500_000;
export const MAX_MANIFEST_BYTES = 256 * 2 ** 20;

const Listed = z.object({ path: ProjectPath, size: z.int().min(0), sha256: Sha256 });

/** Modes and dates are here, and not only in the ZIP, because zipping it again may lose them. */
const ListedFile = Listed.extend({ executable: z.boolean().optional(), modifiedAt: Timestamp.optional() });
export type ListedFile = z.infer<typeof ListedFile>;

export const Manifest = z.object({
  version: z.literal(ARCHIVE_FORMAT),
  name: z.string(),
  createdAt: Timestamp,
  benchtop: z.string(),
  /** The files whose evidence it holds. Empty for a whole project. */
  subjects: z.array(ProjectPath),
  /** The last hash of each of the sender's ledger files. */
  heads: z.record(z.string(), Sha256),
  /** How many items stayed behind, by reason. Their names may be confidential too. */
  withheld: z.record(z.string(), z.int()),
  tooLarge: z.array(Listed),
  /** The empty ones. */
  folders: z.array(ProjectPath).max(MAX_ENTRIES),
  files: z.array(ListedFile).max(MAX_ENTRIES),
});
export type Manifest = z.infer<typeof Manifest>;

const RECORD_FILE =
  /^\.benchtop\/(storage\.json|ledger\/[^/]+\.jsonl|investigations\/[\w-]{1,80}\.json|sessions\/[\w-]{1,80}\/(session\.json|transcript\.jsonl))$/;
const OBJECT_FILE = /^\.benchtop\/objects\/([0-9a-f]{2})\/([0-9a-f]{62})$/;

/** The only parts of `.benchtop/` that travel. The project's id does not, since trust is stored under it. */
export function isTravellingRecord(name: string): boolean {
  return RECORD_FILE.test(name) || OBJECT_FILE.test(name);
}

/** The hash that a stored object's path promises. */
export function hashInName(name: string): string | undefined {
  return OBJECT_FILE.exec(name)?.slice(1).join('');
}

export function parseManifest(archive: string, bytes: Uint8Array): Manifest {
  const value = parseJson(new TextDecoder().decode(bytes));
  if (value === undefined) throw new Problem('manifestDamaged', { detail: 'it is not JSON' });
  const found = z.object({ version: z.int() }).safeParse(value).data?.version ?? 0;
  if (found > ARCHIVE_FORMAT) {
    throw new Problem('archiveNewer', { path: archive, found, known: ARCHIVE_FORMAT });
  }
  const parsed = Manifest.safeParse(value);
  if (!parsed.success) throw new Problem('manifestDamaged', { detail: describeIssues(parsed.error.issues) });
  return parsed.data;
}
