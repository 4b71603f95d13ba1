export const STAGES = [
  'framing',
  'governance',
  'evidence',
  'data',
  'protocol',
  'compute',
  'artifacts',
  'review',
  'iteration',
  'evaluation',
  'handoff',
] as const;
export type Stage = (typeof STAGES)[number];

export const PROFILES = ['quick', 'standard', 'deep'] as const;
export type Profile = (typeof PROFILES)[number];

const QUICK: Stage[] = ['framing', 'evidence', 'handoff'];
const STANDARD: Stage[] = [...QUICK, 'governance', 'data', 'protocol', 'artifacts', 'review'];

/** The other stages are adaptive: they are shown, and never block a hand-off. */
export const REQUIRED_STAGES: Record<Profile, readonly Stage[]> = {
  quick: QUICK,
  standard: STANDARD,
  deep: [...STANDARD, 'iteration'],
};
