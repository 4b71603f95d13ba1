import { inWords } from '../../../../shared/domain/study-forms.ts';
import type { Deviation, Experiment } from '../../../../shared/domain/study.ts';
import type { Item } from '../../outline.ts';
import { code, codes, quoted } from '../../wording.ts';

export const REGISTRATIONS: Record<Experiment['registration'], string> = {
  open: 'it has no result yet.',
  preregistered: 'it was in the ledger before any run read its data.',
  'data-seen': 'it was in the ledger before its run, but an earlier run had read the data.',
  'after-the-fact': 'it entered the ledger after its run began.',
  'no-run': 'its results name no run, so nothing shows which came first.',
};

export function describeDeviation({ field, planned, actual, time, run, reason }: Deviation): string {
  const [before, after] = [planned, actual].map((text) => (text ? quoted(text) : 'nothing'));
  if (run) return `the plan gave its ${inWords(field)} as ${before}, and ${code(run)} had ${after}.`;
  const why = reason ? `The reason given: ${reason}` : 'No reason was given.';
  return `a correction changed its ${inWords(field)} from ${before} to ${after} at ${time}, after work had begun. ${why}`;
}

export function experimentItem(experiment: Experiment): Item {
  const { id, objective, testOracle, acceptanceThreshold, registration, registered } = experiment;
  return [
    `${objective} (${code(id)})`,
    `Test: ${testOracle}. Passes when: ${acceptanceThreshold}`,
    `Registration, ${registration}: ${REGISTRATIONS[registration]}`,
    `Entered at ${registered.time}, with the hash ${code(registered.hash)}`,
    ...experiment.deviations.map((deviation) => `Deviation: ${describeDeviation(deviation)}`),
    ...experiment.results.map(({ id: result, status, run, command, exitCode, outputs }) =>
      [
        `Result${result ? ` ${code(result)}` : ''}: ${status}.`,
        run && `${code(run)} ran ${code(command ?? '')}, and exited with ${exitCode ?? 'no code'}.`,
        outputs.length > 0 && `It wrote ${codes(outputs)}.`,
      ]
        .filter(Boolean)
        .join(' '),
    ),
  ];
}
