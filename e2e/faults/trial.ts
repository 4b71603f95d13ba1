import { once } from 'node:events';
import type { TestContext } from 'vitest';
import { Puppet } from '../support/puppet.ts';
import { whyNoSmallDisks } from '../support/requirements.ts';
import { account } from './accounting.ts';
import { Crew } from './crew.ts';
import { Dice } from './dice.ts';
import { FAULTS, type Kind } from './faults.ts';
import { Rig } from './rig.ts';
import { chat, commands, queue } from './workloads/chats.ts';
import { investigation } from './workloads/investigation.ts';
import { notebook } from './workloads/notebook.ts';
import { opencode } from './workloads/opencode.ts';
import { record } from './workloads/record.ts';
import { drafts, saves } from './workloads/saves.ts';
import { terminal } from './workloads/terminal.ts';

interface Terms {
  seed: string;
  count: number;
  hasOpenCode: boolean;
}

/** Each kind comes once before any comes by its share. */
function plan(kinds: Kind[], count: number, dice: Dice): Kind[] {
  const deck = kinds.flatMap((kind) => Array<Kind>(FAULTS[kind].share).fill(kind));
  const planned = dice.shuffle(kinds);
  while (planned.length < count) planned.push(...dice.shuffle(deck));
  return planned.slice(0, count);
}

/** Strikes a busy host with faults, one after another, and then accounts for all that it acknowledged. */
export async function trial({ seed, count, hasOpenCode }: Terms, { annotate }: TestContext): Promise<void> {
  const noDisks = whyNoSmallDisks();
  if (noDisks) await annotate(`No disk is filled: ${noDisks}`, 'warning');
  const kinds = (Object.keys(FAULTS) as Kind[]).filter(
    (kind) => (kind !== 'disk' || !noDisks) && (kind !== 'opencode' || hasOpenCode),
  );
  const dice = new Dice(seed);
  const planned = plan(kinds, count, dice);

  await using rig = new Rig();
  await rig.start({ hasSmallDisks: !noDisks });
  await using puppet = await Puppet.join(rig.host.api);
  const makers = [chat, queue, commands, drafts, saves, record, terminal, notebook, investigation];
  const workloads = [];
  for (const make of hasOpenCode ? [...makers, opencode] : makers) workloads.push(await make(rig, puppet));
  const crew = new Crew(rig, workloads);

  const struck: string[] = [];
  try {
    await crew.untilEachHas('succeeded');
    for (const kind of planned) {
      const at = async (moments: string[], detail?: string) => {
        const moment = dice.pick(moments);
        struck.push(`${struck.length + 1}. ${kind}${detail ? ` (${detail})` : ''} at ${moment}`);
        let hasCome = false;
        const coming = once(rig.moments, moment).finally(() => (hasCome = true));
        const [announced] = await Promise.race([coming, rig.until(moment, () => hasCome).then(() => coming)]);
        crew.excuse(FAULTS[kind].excuse);
        return announced;
      };
      await FAULTS[kind].strike({ rig, crew, dice, at });
      if (struck.length % 10 === 0) console.log(struck.at(-1));
    }
    await crew.untilEachHas('succeeded');
    await crew.stop();
    const acknowledged = await account(rig, workloads);
    const faults = Object.fromEntries(
      kinds.map((kind) => [kind, planned.filter((each) => each === kind).length]),
    );
    await annotate(JSON.stringify({ seed, faults, acknowledged, setbacks: crew.setbacks.length }));
  } catch (error) {
    void crew.stop();
    const again = `BENCHTOP_FAULTS_SEED=${seed} BENCHTOP_FAULTS=${count}`;
    console.error(
      [
        again,
        ...struck,
        "The end of the host's log:",
        ...rig
          .hostLog()
          .filter((line) => !/"level":30|ENOSPC|is full/.test(line))
          .slice(-8),
      ].join('\n'),
    );
    throw error;
  }
}
