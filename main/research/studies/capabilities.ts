import type { Diagnosis } from '../../doctor/doctor.ts';

/** For each, the doctor's checks that it cannot do without, and those that make it whole. */
const CAPABILITIES: Record<string, { needs: string[]; wants: string[] }> = {
  records: { needs: ['state-folder', 'sqlite'], wants: [] },
  analysis: { needs: ['python'], wants: ['installers', 'environments'] },
  provenance: { needs: ['state-folder', 'sqlite'], wants: ['strace'] },
  reproduction: { needs: ['state-folder', 'sqlite'], wants: ['sandbox'] },
  documents: { needs: ['typst'], wants: ['latex'] },
  agent: { needs: ['opencode'], wants: ['model'] },
};

export interface Capability {
  name: string;
  state: 'ready' | 'degraded' | 'unavailable';
  /** The ids of the checks that did not pass. */
  because: string[];
}

export function capabilitiesOf({ checks }: Diagnosis): Capability[] {
  const fails = (wanted: string): boolean => checks.find(({ id }) => id === wanted)?.state !== 'ok';
  return Object.entries(CAPABILITIES).map(([name, { needs, wants }]) => {
    const because = [...needs, ...wants].filter(fails);
    const lesser = needs.some(fails) ? 'unavailable' : 'degraded';
    return { name, state: because.length > 0 ? lesser : 'ready', because };
  });
}
