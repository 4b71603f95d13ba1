import type { ProblemDefinitions } from './definition.ts';

export const structureProblems = {
  noProtein: {
    kind: 'BAD_REQUEST',
    text: '{{path}} has no amino acids with an alpha carbon. Give a protein, in PDB or mmCIF format.',
  },
  notPredicted: {
    kind: 'BAD_REQUEST',
    text: '{{path}} names an experimental method, so its B-factors are not pLDDT. Give a predicted model.',
  },
  notPlddt: {
    kind: 'BAD_REQUEST',
    text: 'The B-factors of {{path}} are not pLDDT: {{detail}}. Give the model as the predictor wrote it.',
  },
  chainUnknown: {
    kind: 'NOT_FOUND',
    text: '{{path}} has no protein chain {{chain}}. It has {{chains}}.',
  },
  chainsAmbiguous: {
    kind: 'BAD_REQUEST',
    text: 'The reference has the chains {{reference}}, and the model has {{model}}. Say which chains to pair, as in {{example}}.',
  },
  chainsUnlike: {
    kind: 'BAD_REQUEST',
    text: 'In the chains {{chains}}, only {{percent}}% of the residues are alike, which is too few to pair them by {{match}}. Check the chains and the numbering, or use a structural aligner such as TM-align.',
  },
  tooFewPairs: {
    kind: 'BAD_REQUEST',
    text: 'A superposition needs three pairs of residues, and there are {{count}}. Check the range of residues, which goes by the reference’s numbers.',
  },
  structureStepFailed: { kind: 'BAD_REQUEST', text: '{{detail}}' },
  phenixMissing: {
    kind: 'NOT_FOUND',
    text: 'Phenix is not on PATH. Install it from https://phenix-online.org, source its phenix_env.sh in your shell’s start-up file, and start Benchtop again.',
  },
  phenixProgramUnknown: {
    kind: 'NOT_FOUND',
    text: 'This Phenix has no program called {{program}}. The program `list` names those that it has.',
  },
} as const satisfies ProblemDefinitions;
