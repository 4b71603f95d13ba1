import { isUtf8 } from 'node:buffer';
import { Allowance, type ReproducedOutput } from '../../../shared/domain/reproduction.ts';
import { type Container, containerOf, type Unpacked } from './containers.ts';
import type { Findings, Leeway } from './leeway.ts';
import { isEquivalentText } from './text.ts';

/** Larger files are compared by their hashes alone. */
export const MAX_COMPARED_BYTES = 64 * 2 ** 20;
const MAX_NESTING = 3;
/** XML, HTML, and JSON that is not a list of records. */
const DOCUMENT = /^\uFEFF?\s*[<{]/;

export type Comparison = Pick<ReproducedOutput, 'verdict' | 'allowances' | 'difference'>;

/** Judges two files whose bytes differ. When in doubt, they are different. */
export function compareBytes(recorded: Buffer, now: Buffer, leeway: Leeway): Comparison {
  const findings: Findings = { allowances: new Set() };
  if (isEquivalent(recorded, now, leeway, findings, 0)) {
    return {
      verdict: 'equivalent',
      allowances: Allowance.options.filter((one) => findings.allowances.has(one)),
    };
  }
  const isPlainText = !containerOf(recorded) && isText(recorded) && isText(now);
  return { verdict: 'different', allowances: [], difference: isPlainText ? findings.difference : undefined };
}

function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

function isEquivalent(
  recorded: Buffer,
  now: Buffer,
  leeway: Leeway,
  findings: Findings,
  depth: number,
): boolean {
  if (recorded.equals(now)) return true;
  const container = containerOf(recorded);
  if (!container) {
    const numbers = isText(recorded) && isText(now);
    const encoding = numbers ? 'utf8' : 'latin1';
    const text = recorded.toString(encoding);
    return isEquivalentText(
      text,
      now.toString(encoding),
      { numbers, ids: DOCUMENT.test(text) },
      leeway,
      findings,
    );
  }
  if (container !== containerOf(now) || depth === MAX_NESTING) return false;
  const [one, other] = [unpackIfSound(container, recorded), unpackIfSound(container, now)];
  if (!one || !other || one.parts.length !== other.parts.length) return false;
  const same = one.parts.every(([name, bytes], position) => {
    const [otherName, otherBytes] = other.parts[position] ?? [];
    return name === otherName && otherBytes && isEquivalent(bytes, otherBytes, leeway, findings, depth + 1);
  });
  for (const allowance of Allowance.options) {
    if (one.stamps[allowance] !== other.stamps[allowance]) findings.allowances.add(allowance);
  }
  if (findings.allowances.size === 0) findings.allowances.add('packaging');
  return same;
}

/** Undefined for a file that is damaged, encrypted or too large, and so cannot be shown to be equivalent. */
function unpackIfSound(container: Container, bytes: Buffer): Unpacked | undefined {
  try {
    return container.unpack(bytes);
  } catch (error) {
    if (error instanceof TypeError) throw error;
    return undefined;
  }
}
