import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { AGENTS } from '../../agents/index.ts';
import type { Bounds } from '../../agents/launch.ts';
import type { Skill } from '../../shared/domain/agent.ts';
import { PROJECT_SKILLS } from '../../shared/domain/skill.ts';
import type { ProviderView } from '../models/provider-view.ts';
import type { Environment } from '../platform/environment.ts';
import { ifReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { RECORDS_FOLDER } from '../projects/project-folder.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { isSecretVariable } from '../runs/masking.ts';
import { commonSkillFolders } from '../skills/library.ts';
import { SERVICE_VARIABLES } from './confinement.ts';

/** Whatever is written to these would later run outside the sandbox, or is the record itself. */
const PROTECTED_NAMES = [
  RECORDS_FOLDER,
  '.git/hooks',
  '.git/config',
  ...new Set(
    [...AGENTS.flatMap(({ configurationFiles }) => configurationFiles), PROJECT_SKILLS].map(
      (file) => file.split('/')[0] ?? file,
    ),
  ),
];

interface Setting {
  root: string;
  stateDir: string;
  environment: Environment;
  providers: ProviderView;
  network: boolean;
  /** Readable, though they may lie in the state folder. By default, those that are enabled in every project. */
  skills?: Skill[];
  /** Further files and folders that cannot be changed. */
  data?: string[];
}

/** What an unattended turn may do in a project. Only what exists is listed, since a sandbox cannot cover the rest. */
export function boundsFor(setting: Setting): Bounds {
  const { root, stateDir, environment, providers, network } = setting;
  const skills = setting.skills?.map(({ file }) => path.dirname(file)) ?? commonSkillFolders(stateDir);
  const home = environment.HOME ?? homedir();
  const secrets = AGENTS.flatMap((agent) => agent.secretFiles(home, environment));
  const names = [...PROTECTED_NAMES, ...submoduleConfiguration(root)];
  const present = (files: string[]): string[] => [...new Set(files.filter(existsSync).map(realPath))];
  const hidden = present([stateDir, path.join(home, '.ssh'), ...secrets]);
  // A protected name may be a link, which must not make a secret readable.
  const isSecret = (file: string): boolean =>
    pathWithin(root, file) === undefined && hidden.some((folder) => pathWithin(folder, file) !== undefined);
  return {
    hidden,
    readOnly: [
      ...present([...names.map((name) => path.join(root, name)), ...(setting.data ?? [])]).filter(
        (file) => !isSecret(file),
      ),
      ...present([...skills, ...chosenSoftware(root, environment)]),
    ],
    withheld: [
      ...new Set([
        ...providers.keyVariables(),
        ...Object.keys(environment).filter(isSecretVariable),
        ...SERVICE_VARIABLES,
      ]),
    ],
    network,
  };
}

/** The project's environment, whose programs also run outside the sandbox. It may be the project's folder itself. */
export function chosenSoftware(root: string, environment: Environment): string[] {
  const { BENCHTOP_ENVIRONMENT: place, BENCHTOP_ENVIRONMENT_BIN: folders = '' } = environment;
  if (!place) return [];
  const holdsProject = pathWithin(realPath(place), root) !== undefined;
  return (holdsProject ? folders.split(path.delimiter) : [place]).map(realPath);
}

function submoduleConfiguration(root: string): string[] {
  const modules = ifReachable(() => readdirSync(path.join(root, '.git/modules'))) ?? [];
  return modules.flatMap((name) => [`.git/modules/${name}/hooks`, `.git/modules/${name}/config`]);
}

/** In any letter case, which some file systems ignore. Nothing in a repository's own folder is edited by hand. */
export function isProtected(projectPath: string): boolean {
  const names = projectPath.toLowerCase().split('/');
  return names.includes('.git') || PROTECTED_NAMES.includes(names[0] ?? '');
}
