import { userInfo } from 'node:os';
import { SHELL_MARKS } from '../../agents/shell-marks.ts';
import type { Maker } from '../../shared/domain/research.ts';

/** Who is typing, as far as the environment tells. It catches a mistake; only the sandbox stops an evasion. */
export function whoTypes(): Maker {
  const marked = Object.entries(SHELL_MARKS).find(([variable]) => process.env[variable])?.[1];
  const agent = process.env.BENCHTOP_AGENT || marked;
  return agent ? { kind: 'agent', agent } : { kind: 'person', name: userInfo().username };
}

/** For granting anything. A script in a recorded run is no person either, and may be a gate that an agent wrote. */
export function whoGrants(): Maker {
  return process.env.BENCHTOP_RUN ? { kind: 'agent' } : whoTypes();
}
