import type { CrateCredits, WithholdingReason } from '../../../shared/domain/exchange.ts';
import type { Reproduction } from '../../../shared/domain/reproduction.ts';
import type { Run, RunInput, RunOutput } from '../../../shared/domain/run.ts';
import type { FileState } from '../../../shared/domain/trace.ts';
import type { Member } from '../output/member.ts';
import type { Version } from '../selection/screen.ts';

export const METADATA_NAME = 'ro-crate-metadata.json';
export const PAGE_NAME = 'ro-crate-preview.html';
export const CHECKSUMS_NAME = 'SHA256SUMS';

/** In the crate, or withheld for a reason. */
export type Held = { member: Member; reason?: undefined } | { member?: undefined; reason: WithholdingReason };

export type CrateFile = Version & Held;

export interface CrateStep {
  run: Run;
  /** The run's whole record, with its environment. */
  record: Member;
  log: Held | undefined;
  inputs: (RunInput & { file: CrateFile })[];
  outputs: (RunOutput & { file: CrateFile })[];
  /** It ran on the exporting machine, so the crate's author is taken to have run it. */
  isOwn: boolean;
}

export interface CrateResult {
  /** The version that the run made. */
  file: CrateFile;
  state: FileState | 'deleted';
  step: CrateStep;
}

export interface CrateVerdict {
  reproduction: Reproduction;
  record: Member;
  file: CrateFile;
}

/** What a crate holds, from which both its metadata and its page are written. */
export interface Crate {
  title: string;
  description: string;
  credits: CrateCredits;
  publishedAt: string;
  heads: Record<string, string>;
  results: CrateResult[];
  steps: CrateStep[];
  files: CrateFile[];
  /** Oldest first. */
  verdicts: CrateVerdict[];
}

export const WHY_WITHHELD: Record<WithholdingReason, string> = {
  secret: 'it is a secret',
  restricted: 'it is restricted',
  copy: 'it is a copy of a secret or restricted file',
  exposed: 'the run touched a secret or restricted file',
  tooLarge: 'it is too large',
  link: 'it lies outside the project',
  tool: 'it belongs to a tool',
  earlierExport: 'it is an earlier export',
  name: 'its name is not portable',
  unreadable: 'it could not be read',
  notKept: 'no copy of this version was kept',
  declined: 'the sender left it out',
};

/** A member's name as a relative address. */
export function addressOf({ name }: Member): string {
  return name.toWellFormed().split('/').map(encodeURIComponent).join('/');
}
