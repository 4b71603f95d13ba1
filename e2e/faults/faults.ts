import { once } from 'node:events';
import { expect } from 'vitest';
import type { Crew, Excuse } from './crew.ts';
import type { Dice } from './dice.ts';
import { isRunning, type Process } from './processes.ts';
import type { Rig } from './rig.ts';
import type { DiskName } from './small-disk.ts';

const KEEPER = /^\S+ \S+keeper\.mjs /;
const KERNEL = /^\S*python\S* .*ipykernel_launcher/;
const OPENCODE = /^\S*opencode\S* acp /;
const PUPPET = /puppet-agent\.js/;
const SHELL_AND_ITS_JOB = /^(\S*bash .*start-up\.bash|-bash|sleep 86400)/;
const SAYS_DISK_IS_FULL = /disk.* is full.*Free some space/;
const PAGE = 4096;

export interface Stage {
  rig: Rig;
  crew: Crew;
  dice: Dice;
  /** Resolves at a seeded one of these moments, to what was announced with it. */
  at: (moments: string[], detail?: string) => Promise<number | undefined>;
}

export interface Fault {
  /** How often it comes, among the others. */
  share: number;
  /** The setbacks that it may cause. */
  excuse: Excuse;
  /** Returns once the fault is over, and the work that it touched has succeeded again. */
  strike(stage: Stage): Promise<void>;
}

const codes =
  (...excused: string[]): Excuse =>
  ({ code }) =>
    excused.includes(code);

/** The puppet keeps no sessions, so a new one has forgotten them. OpenCode must not. */
const codesOrForgetting =
  (...excused: string[]): Excuse =>
  ({ code }, workload) =>
    excused.includes(code) || (code === 'agentForgot' && workload !== 'opencode');

/** OpenCode takes seconds over a step, so only what happens to it waits for it. */
const quick = ({ names }: Crew) => names.filter((name) => name !== 'opencode');

function untilGone(rig: Rig, processes: Process[]): Promise<void> {
  return rig.untilNo('orphaned', () => processes.filter(({ pid }) => isRunning(pid)));
}

/** `process.kill` throws if the target has already gone. */
async function kill(rig: Rig, target: Process | undefined, dependants: Process[] = []): Promise<void> {
  if (!target) throw new Error('the fault found no live target');
  process.kill(target.pid, 'SIGKILL');
  await untilGone(rig, [target, ...dependants]);
}

export const FAULTS = {
  host: {
    share: 3,
    excuse: codesOrForgetting(
      'connectionLost',
      'gatewayHungUp',
      'hostUnreachable',
      'turnInterrupted',
      'iterationKeepsDying',
    ),
    async strike({ rig, crew, at }) {
      const dependants = [KERNEL, OPENCODE, PUPPET].flatMap((pattern) => rig.processes(pattern));
      await at(quick(crew));
      expect(rig.host.child.kill('SIGKILL')).toBe(true);
      await once(rig.host.child, 'exit');
      await rig.startHost();
      await untilGone(rig, dependants);
      await crew.untilEachHas('succeeded');
    },
  },

  keeper: {
    share: 5,
    excuse: codes('keeperUnreachable', 'shellLost'),
    async strike({ rig, crew, at }) {
      const [[keeper], shells] = [rig.processes(KEEPER), rig.processes(SHELL_AND_ITS_JOB)];
      expect(shells).not.toEqual([]);
      await at(['terminal']);
      await kill(rig, keeper, shells);
      await crew.untilEachHas('succeeded', ['terminal']);
    },
  },

  agent: {
    share: 5,
    excuse: codesOrForgetting('agentCrashed'),
    async strike({ rig, crew, at }) {
      const names = ['chat', 'queue', 'investigation'];
      // The puppet has the message, and is kept from answering until this task is over.
      const pid = await at(names.map((name) => `${name}'s agent`));
      await kill(rig, { pid, command: 'puppet' });
      await crew.untilEachHas('succeeded', names);
    },
  },

  opencode: {
    share: 1,
    excuse: codes('agentCrashed'),
    async strike({ rig, crew, at }) {
      await at(['opencode', "opencode's command"]);
      await kill(rig, rig.processes(OPENCODE)[0]);
      await crew.untilEachHas('succeeded', ['opencode']);
    },
  },

  kernel: {
    share: 3,
    excuse: codes('kernelDied'),
    async strike({ rig, crew, at }) {
      const [kernel] = rig.processes(KERNEL);
      await at(['notebook', 'running cell']);
      await kill(rig, kernel);
      await crew.untilEachHas('succeeded', ['notebook']);
    },
  },

  connections: {
    share: 5,
    excuse: codes('connectionLost', 'gatewayHungUp'),
    async strike({ rig, crew, at }) {
      await at(quick(crew));
      expect(rig.wire.cut()).toBeGreaterThan(0);
      await crew.untilEachHas('succeeded', quick(crew));
    },
  },

  disk: {
    share: 3,
    // A user's own command fails in its own words. So does OpenCode, if there is room again by the time it tells.
    excuse: ({ code, message }, workload) =>
      SAYS_DISK_IS_FULL.test(message) ||
      [
        'commandFailed',
        'shellCommandFailed',
        workload === 'opencode' ? 'agentFailed' : 'agentForgot',
      ].includes(code),
    async strike({ rig, crew, dice, at }) {
      const names = dice.pick<DiskName[]>([['project'], ['state'], ['project', 'state']]);
      const spare = dice.pick([0, 1, 2, 8]) * PAGE;
      await at(quick(crew), `${names.join(' and ')}, but for ${spare} bytes`);
      const earlier = crew.setbacks.length;
      for (const name of names) rig.disks.fill(name, spare);
      await crew.untilEachHas('ended', quick(crew));
      await rig.until('an error that names the full disk', () => {
        for (const name of names) rig.disks.fill(name);
        return crew.setbacks.slice(earlier).some(({ message }) => SAYS_DISK_IS_FULL.test(message));
      });
      rig.disks.free();
      await crew.untilEachHas('succeeded');
    },
  },
} satisfies Record<string, Fault>;

export type Kind = keyof typeof FAULTS;
