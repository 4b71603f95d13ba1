import type { Run, RunInput } from '../../shared/domain/run.ts';

const MANIFEST =
  /(^|\/)((uv|poetry|pdm|pixi|renv|yarn|Cargo)\.lock|(pyproject|pixi|Project|Manifest)\.toml|package(-lock)?\.json|\.python-version)$/;

/** It lists packages. The command that wrote it set up an environment, and is no step towards a result. */
export function isManifest({ path }: RunInput): boolean {
  return MANIFEST.test(path);
}

/** The logs that a run added to. They have no bearing on its other outputs. */
export function logsOf({ inputs, outputs }: Run): Set<RunInput> {
  const logs = inputs.filter(({ appended }) => appended);
  return new Set(logs.length < outputs.length ? logs : []);
}

/**
 * Whether a run took over the job of an earlier one, as each pass of LaTeX does. What it carried over from that one,
 * in an `.aux` file or a cache, does not make the earlier one a step of its own.
 */
export function supersedes(run: Run, earlier: Run): boolean {
  if (run.command === earlier.command && run.folder === earlier.folder) return true;
  const read = new Set(run.inputs.map(({ path }) => path));
  const written = new Set(run.outputs.map(({ path }) => path));
  return (
    earlier.outputs.every(({ path }) => written.has(path)) &&
    earlier.outputs.some(({ path }) => !read.has(path)) &&
    earlier.inputs.some(({ path }) => read.has(path) && !written.has(path))
  );
}
