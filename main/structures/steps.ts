import path from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { Problem } from '../../shared/problems/problem.ts';
import { describeIssues } from '../../shared/validation.ts';

const RANGE = /^(-?\d+)(?:\s*[-–]\s*(-?\d+))?$/;
const CHAIN_PAIR = /^([^\s:]+)(?:\s*:\s*([^\s:]+))?$/;

const itemsOf = (list: string): string[] => list.split(',').map((item) => item.trim());

export function rangesIn(list: string): [first: number, last: number][] {
  return itemsOf(list).map((item) => {
    const [, first, last = first] = RANGE.exec(item) ?? [];
    return [Number(first), Number(last)];
  });
}

export function chainPairsIn(list: string): [reference: string, model: string][] {
  return itemsOf(list).map((item) => {
    const [, reference = '', model = reference] = CHAIN_PAIR.exec(item) ?? [];
    return [reference, model];
  });
}

function namesEachOnce(list: string): boolean {
  const pairs = chainPairsIn(list);
  return [0, 1].every((side) => new Set(pairs.flatMap((pair) => pair[side] || [])).size === pairs.length);
}

export const RmsdChoices = z.object({
  chains: z
    .string()
    .max(1000)
    .refine(namesEachOnce, 'give pairs such as A:B,C:D, with each chain once')
    .optional()
    .describe('Pairs of the reference’s and the model’s, such as A:B,C:D'),
  residues: z
    .string()
    .max(1000)
    .refine(
      (list) => rangesIn(list).every(([first, last]) => first <= last),
      'give ranges such as 10-120,150-200',
    )
    .optional()
    .describe('Only these of the reference, such as 10-120,150-200'),
  match: z
    .enum(['sequence', 'number'])
    .optional()
    .describe('How residues are paired. By sequence unless you say'),
});
export type RmsdChoices = z.infer<typeof RmsdChoices>;

export const ResultFile = z.string().regex(/\.json$/i, 'the result is a file that ends in .json');

const Step = z.discriminatedUnion('verb', [
  z.object({ verb: z.literal('plddt'), files: z.tuple([z.string()]), output: ResultFile }),
  RmsdChoices.extend({
    verb: z.literal('rmsd'),
    files: z.tuple([z.string(), z.string()]),
    output: ResultFile,
  }),
]);

/** One recorded measurement. Its paths are the project's, and its last file is the model. */
export type Step = z.infer<typeof Step>;

interface Wish extends Record<string, unknown> {
  verb: string;
  files: string[];
  output?: string;
}

/** Without an `output`, the result goes beside the model. */
export function stepOf({ output, ...wish }: Wish): Step {
  const stems = wish.files.map((file) => path.posix.basename(file).replace(/\.\w+(\.gz)?$/i, ''));
  const usual = path.posix.join(
    path.posix.dirname(wish.files.at(-1) ?? ''),
    `${stems.reverse().join('-on-')}.${wish.verb}.json`,
  );
  const { data, error } = Step.safeParse({ ...wish, output: output ?? usual });
  if (error) throw new Problem('invalidInput', { detail: describeIssues(error.issues) });
  return data;
}

export function argumentsOf({ verb, files, ...choices }: Step): string[] {
  const flags = Object.entries(choices).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
  return ['benchtop', 'structure', verb, ...files.map((file) => file.replace(/^-/, './-')), ...flags];
}

/** From the words after `benchtop structure`. */
export function parseStep(args: string[]): Step {
  const text = { type: 'string' } as const;
  const options = { output: text, chains: text, residues: text, match: text };
  const {
    values,
    positionals: [verb = '', ...files],
  } = parseArgs({ args, options, allowPositionals: true });
  return stepOf({ verb, files, ...values });
}
