import { gpusOf, megabytesOf } from '../../../shared/domain/job-terms.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { quoteArguments } from '../../platform/shell.ts';
import { Facts } from '../remote-shell.ts';
import { type Backend, type Batch, idsOf, type Sighting } from './backend.ts';
import { OverSsh } from './over-ssh.ts';
import { readSightings } from './slurm-states.ts';

/** How long an `sbatch` whose end nobody saw may still be at work. */
const SBATCH_MINUTES = 5;
/** After these the controller may have taken the job all the same. */
const DOUBTFUL = /timed out|Zero Bytes|Unexpected message|Transport endpoint/i;
/** A user's own defaults for these would change what is printed. */
const PLAIN_OUTPUT = 'unset "${!SQUEUE_@}" "${!SACCT_@}" "${!SCANCEL_@}" SBATCH_WAIT SBATCH_ARRAY_INX';

export class SlurmBackend extends OverSsh implements Backend {
  readonly keepsTime = true;

  /** Only the login that makes `claimed` submits, and it writes the answer to a file, which a lost connection spares. */
  async launch(batch: Batch, signal: AbortSignal): Promise<string[] | undefined> {
    const { name, arms } = batch;
    const facts = new Facts(
      await this.shell.text(
        `${PLAIN_OUTPUT}
        cd jobs/${name} || exit
        if mkdir claimed 2>/dev/null; then
          trap '' HUP PIPE
          printf '#!/bin/bash -l\\ncd %q && . ./job.sh "\${SLURM_ARRAY_TASK_ID:-0}"\\n' "$PWD" >batch.sh
          ${quoteArguments(['sbatch', ...sbatchOptions(batch), 'batch.sh'])} >submitted 2>complaint
          echo $? >answered
        fi
        if [ "$(cat answered 2>/dev/null)" = 0 ]; then sed 's/^/id=/' submitted; exit; fi
        [ -e answered ] && sed 's/^/complaint=/' complaint
        [ -n "$(find claimed -mmin +${SBATCH_MINUTES})" ] && echo old=yes
        ls -d [0-9]*/ 2>/dev/null | sed 's/^/began=/'
        found=$(squeue --noheader --all --states=all --name=${name} --format=id=%F) && echo "$found" && echo asked=yes
        true`,
        signal,
      ),
    );
    const id = facts.all('id').flatMap((line) => /^\d+(?=;|$)/.exec(line)?.[0] ?? [])[0];
    if (id) return arms.map(({ index }) => (isArray(batch) ? `${id}_${index}` : id));
    const detail = facts.all('complaint').join(' ');
    if (detail && !DOUBTFUL.test(detail)) throw new Problem('jobRefused', { detail });
    if (facts.text('asked') && (facts.text('old') || facts.text('began'))) return undefined;
    throw new Problem('machineCommandFailed', {
      name: batch.plan.machine,
      detail: `sbatch has not said whether it took the job, which is being looked for. ${detail}`.trim(),
    });
  }

  /** `squeue` keeps a job for some minutes after its end. Only for one that it has dropped is `sacct` asked. */
  async look(batches: Batch[], signal: AbortSignal): Promise<Map<string, Sighting>> {
    const ask = (command: string): Promise<string> => this.shell.text(`${PLAIN_OUTPUT}\n${command}`, signal);
    const seen = readSightings(
      await ask(`squeue --noheader --all --array --states=all --user="$(id -un)" --format='%i|%T|%r'`),
    );
    const gone = batches.flatMap(idsOf).filter((id) => !seen.has(id));
    if (gone.length === 0) return seen;
    const accounts = readSightings(
      await ask(
        `sacct --noheader --allocations --parsable2 --format=JobID,State,Reason,ExitCode --jobs=${jobsAmong(gone).join(',')} 2>/dev/null || true`,
      ),
    );
    for (const id of gone) {
      const account = accounts.get(id);
      seen.set(id, account?.state === 'ended' ? account : { state: 'ended' });
    }
    return seen;
  }

  async cancel(batch: Batch, signal: AbortSignal): Promise<void> {
    // The name guards against a number that Slurm has since given to another job.
    await this.shell.text(`${PLAIN_OUTPUT}\nscancel --quiet --user="$(id -un)" --name=${batch.name}`, signal);
  }
}

function isArray({ plan }: Batch): boolean {
  return Object.keys(plan.grid).length > 0;
}

function jobsAmong(ids: string[]): string[] {
  return [...new Set(ids.map((id) => id.replace(/_.*/, '')))];
}

function sbatchOptions(batch: Batch): string[] {
  const { resources, seconds } = batch.plan;
  const { partition, account, cpus, memory, parallel } = resources;
  const gpus = resources.gpus ? gpusOf(resources.gpus) : undefined;
  const indexes = batch.arms.map(({ index }) => index).join(',');
  const valued = {
    'job-name': batch.name,
    output: `scheduler-${isArray(batch) ? '%a' : 0}.log`,
    time: Math.ceil(seconds / 60),
    nodes: 1,
    array: isArray(batch) && indexes + (parallel ? `%${parallel}` : ''),
    partition,
    account,
    'cpus-per-task': cpus,
    mem: memory && `${megabytesOf(memory)}M`,
    gres: gpus?.count && ['gpu', gpus.type, gpus.count].filter(Boolean).join(':'),
  };
  // A job that Slurm started again by itself would be paid for twice, and hide its pre-emption.
  return [
    '--parsable',
    '--no-requeue',
    ...Object.entries(valued).flatMap(([option, value]) => (value ? `--${option}=${value}` : [])),
  ];
}
