import { z } from 'zod';
import { projectVariables } from '../../environments/activation.ts';
import { permittedFile } from '../../files/permitted.ts';
import { projectPathOf, writablePlace } from '../../files/places.ts';
import { resolveInProject } from '../../files/project-file.ts';
import { phenixProgram } from '../../structures/phenix.ts';
import { measure } from '../../structures/recording.ts';
import { ResultFile, RmsdChoices, type Step, stepOf } from '../../structures/steps.ts';
import { runForCaller } from '../caller-command.ts';
import { bounded, defineTool, PathInput, type ToolContext } from '../tool.ts';

const LOG_LENGTH = 8000;
const Output = ResultFile.describe('A .json file for the result, relative to the project');

async function measureFor(context: ToolContext, wish: Step): Promise<object> {
  const { root, stateDir } = context;
  const files = wish.files.map((file) => permittedFile(root, file).path);
  const output = projectPathOf(root, writablePlace(root, wish.output));
  const environment = await context.environment;
  const { run, result } = await measure({ root, stateDir }, stepOf({ ...wish, files, output }), (argv) =>
    runForCaller(context, { argv, environment }),
  );
  const chains = result.chains.map((chain) =>
    'ranges' in chain
      ? { ...chain, ranges: bounded(chain.ranges) }
      : { ...chain, rangesUnder70: bounded(chain.rangesUnder70) },
  );
  return { ...result, chains: bounded(chains), run: run.id, output };
}

export const structurePlddt = defineTool({
  name: 'structure_plddt',
  description:
    "Summarises a predicted protein's pLDDT as a recorded run: the mean, the shares over 90 and over 70, and the ranges under 70.",
  input: z.object({ path: PathInput, output: Output }),
  readOnly: false,
  run: (context, { path, output }) => measureFor(context, { verb: 'plddt', files: [path], output }),
});

export const structureRmsd = defineTool({
  name: 'structure_rmsd',
  description:
    'Superposes two proteins (PDB or mmCIF) by their alpha carbons as a recorded run, and gives the RMSD and what was paired.',
  input: z.object({ reference: PathInput, model: PathInput, output: Output, ...RmsdChoices.shape }),
  readOnly: false,
  run: (context, { reference, model, ...choices }) =>
    measureFor(context, { verb: 'rmsd', files: [reference, model], ...choices }),
});

export const structurePhenix = defineTool({
  name: 'structure_phenix',
  description: 'Runs a Phenix program as a recorded run, if Phenix is installed.',
  input: z.object({
    program: z.string().max(100).describe('Such as molprobity'),
    arguments: z.array(z.string().max(4096)).max(200).default([]),
    folder: PathInput.default('.').describe('An existing folder in which it runs and writes'),
  }),
  readOnly: false,
  async run(context, { program, arguments: args, folder }) {
    const { root, stateDir } = context;
    const environment = await projectVariables({ root, stateDir }, await context.environment);
    const argv = [phenixProgram(program, environment), ...args];
    const { run, output } = await runForCaller(context, {
      argv,
      environment,
      cwd: resolveInProject(root, folder),
    });
    return {
      run: run.id,
      exitCode: run.exitCode,
      outputs: bounded(run.outputs.map(({ path }) => path)),
      log: output.length > LOG_LENGTH ? `… (its start is left out)\n${output.slice(-LOG_LENGTH)}` : output,
    };
  },
});
