import { type Command, Option } from 'commander';
import { DIRECTORY_FLAG } from '../flags.ts';

const OUTPUT_FLAG = [
  '--output <file>',
  'a .json file for the result, instead of one beside the model',
] as const;

const actions = (): Promise<typeof import('../actions/structure.ts')> => import('../actions/structure.ts');

export function declareStructure(program: Command): void {
  const structure = program
    .command('structure')
    .description('assess and compare protein structures, as recorded runs')
    .option(...DIRECTORY_FLAG);

  const plddt = structure
    .command('plddt <model>')
    .description("summarise a predicted model's confidence")
    .option(...OUTPUT_FLAG);
  const rmsd = structure
    .command('rmsd <reference> <model>')
    .description('superpose two structures by their alpha carbons')
    .option('--chains <pairs>', "the reference's and the model's, such as A:B,C:D")
    .option('--residues <ranges>', 'only these of the reference, such as 10-120,150-200')
    .addOption(
      new Option('--match <way>', 'how residues are paired (sequence)').choices(['sequence', 'number']),
    )
    .option(...OUTPUT_FLAG);
  for (const command of [plddt, rmsd]) {
    command.action(async () =>
      (await actions()).measureFiles(command.name(), command.args, command.optsWithGlobals()),
    );
  }

  const phenix = structure
    .command('phenix <program> [arguments...]')
    .description('run a Phenix program, such as molprobity; put -- before flags of its own');
  phenix.action(async (name: string, args: string[]) =>
    (await actions()).phenix(name, args, phenix.optsWithGlobals()),
  );
}
