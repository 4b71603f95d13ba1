import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathWithin } from '../platform/paths.ts';
import { RECORDS_FOLDER } from '../projects/project-folder.ts';
import { realPath, recordedPath } from '../provenance/recorded-path.ts';
import type { ProjectLocation } from '../provenance/store/project-records.ts';

const SOFTWARE_NAMES = new Set('node_modules site-packages .venv .pixi .conda .tox'.split(' '));
const IGNORED_NAMES = new Set([
  RECORDS_FOLDER,
  ...SOFTWARE_NAMES,
  ...'.git .hg .svn .dvc .DS_Store .Rhistory .Rproj.user .ipynb_checkpoints .snakemake .nextflow'.split(' '),
  ...'__pycache__ .cache .mypy_cache .pytest_cache .ruff_cache'.split(' '),
]);
const ENVIRONMENT_MARKERS = ['pyvenv.cfg', 'conda-meta'];
const COMPILED_MODULE = /(^|[/\\])__pycache__[/\\]([^/\\.]+)\.[^/\\]*\.pyc$/;
const CODE =
  /\.(py|r|rmd|qmd|jl|m|sh|bash|zsh|ps1|pl|rb|js|mjs|cjs|ts|c|h|cc|cpp|hpp|f|f90|rs|go|java|do|sas|sql|awk|stan|smk|nf|mk|ipynb|so)$|(^|\/)(gnumakefile|makefile|snakefile|\.rprofile)$/i;

export function isCode(projectPath: string): boolean {
  return CODE.test(projectPath);
}

/** Python reads a compiled copy in place of a module that has not changed. */
export function sourceOf(file: string): string {
  return file.replace(COMPILED_MODULE, '$1$2.py');
}

/** Which files are a project's work, as against its tools, caches and records. */
export class Scope {
  readonly root: string;
  readonly #stateDir: string | undefined;
  readonly #folders = new Map<string, boolean>();

  constructor({ root, stateDir }: ProjectLocation) {
    this.root = root;
    this.#stateDir = pathWithin(root, realPath(stateDir));
  }

  /** The recorded path of a file, if it is part of the work. */
  locate(file: string): string | undefined {
    const projectPath = recordedPath(this.root, file);
    return projectPath !== undefined && this.includes(projectPath) ? projectPath : undefined;
  }

  includes(projectPath: string): boolean {
    const { dir, base } = path.posix.parse(projectPath);
    return !IGNORED_NAMES.has(base) && this.includesFolder(dir);
  }

  includesFolder(folder: string): boolean {
    if (folder === '') return true;
    const included =
      this.#folders.get(folder) ??
      (this.includes(folder) && folder !== this.#stateDir && !this.holdsSoftware(folder));
    this.#folders.set(folder, included);
    return included;
  }

  /** A virtual environment or a library of packages. */
  holdsSoftware(folder: string): boolean {
    return (
      SOFTWARE_NAMES.has(path.posix.basename(folder)) ||
      /(^|\/)renv\/(library|staging)$/.test(folder) ||
      ENVIRONMENT_MARKERS.some((marker) => existsSync(path.join(this.root, folder, marker)))
    );
  }
}
