import { Facts } from '../remote-shell.ts';
import type { Backend, Batch, Sighting } from './backend.ts';
import { OverSsh } from './over-ssh.ts';

/**
 * After a restart of the machine another program may have the number, so the batch's name must be in its command. A
 * process that has just been started does not show that yet.
 */
const IS_ALIVE = `named() { case $(tr '\\0' ' ' <"/proc/$1/cmdline" || ps -ww -o args= -p "$1") in *"$2"*) ;; *) false ;; esac; }
alive() {
  local pid
  read -r pid <"$1" && kill -0 "$pid" && { named "$pid" "$2" || { sleep 1 && named "$pid" "$2"; }; }
} 2>/dev/null`;

/** A machine with no scheduler. The arms run detached from the login, one at a time unless more are asked for. */
export class PlainBackend extends OverSsh implements Backend {
  readonly keepsTime = false;

  async launch({ name, plan, arms }: Batch, signal: AbortSignal): Promise<string[]> {
    const indexes = arms.map(({ index }) => index).join(' ');
    // xargs would give up at an exit code of 255.
    const eachArm = `xargs -n 1 -P ${plan.resources.parallel ?? 1} bash -c 'bash job.sh "$1" "$0"; true' ${name}`;
    await this.shell.text(
      `cd jobs/${name} || exit
      mkdir claimed 2>/dev/null || exit 0
      set -m
      nohup ${eachArm} <<<'${indexes}' >scheduler.log 2>&1 &
      echo $! >pid`,
      signal,
    );
    return arms.map(({ index }) => `${name}/${index}`);
  }

  async look(batches: Batch[], signal: AbortSignal): Promise<Map<string, Sighting>> {
    const looks = batches.map(({ name, arms }) => `look ${name} ${arms.map(({ index }) => index).join(' ')}`);
    const script = `${IS_ALIVE}
      look() {
        local name=$1 waiting=ended; shift
        alive "jobs/$name/pid" "$name" && waiting=queued
        for arm; do
          if [ -e "jobs/$name/$arm/out/list" ]; then echo "ended=$name/$arm"
          elif [ ! -s "jobs/$name/$arm/pid" ]; then echo "$waiting=$name/$arm"
          elif alive "jobs/$name/$arm/pid" "$name"; then echo "running=$name/$arm"
          else echo "ended=$name/$arm"
          fi
        done
      }
      ${looks.join('\n')}`;
    const facts = new Facts(await this.shell.text(script, signal));
    const states = ['queued', 'running', 'ended'] as const;
    return new Map(states.flatMap((state) => facts.all(state).map((id) => [id, { state }] as const)));
  }

  async cancel({ name }: Batch, signal: AbortSignal): Promise<void> {
    await this.shell.text(
      `${IS_ALIVE}
      cd jobs/${name} 2>/dev/null || exit 0
      touch cancelled
      for file in */pid; do alive "$file" ${name} && kill -TERM "$(cat "$file")"; done
      true`,
      signal,
    );
  }
}
