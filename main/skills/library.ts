import { readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { Skill } from '../../shared/domain/agent.ts';
import { PROJECT_SKILLS, SKILL_FILE, type SkillEntry, type SkillOrigin } from '../../shared/domain/skill.ts';
import { Problem, type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import type { Scope } from '../agents/outfit.ts';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import { resourcePath } from '../platform/resources.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { readManifest } from './manifest.ts';
import {
  intactTree,
  type Pin,
  pinFolder,
  pinId,
  predecessorOf,
  readRegistry,
  type Registry,
} from './registry.ts';
import { readTree, type Tree } from './tree.ts';

/** Something that may be a skill, before any of its files is read. */
interface Candidate {
  entry: Omit<SkillEntry, 'description' | 'revision' | 'shadowedBy' | 'problem'>;
  read: () => Tree;
}

export interface Library {
  entries: SkillEntry[];
  /** Why the registry cannot be read. */
  problem: ProblemReport | null;
}

export function userSkillsFolder(stateDir: string): string {
  return path.join(stateDir, 'skills');
}

/** What the registry's `disabled` knows a skill by. It outlasts an update, and is particular to a project. */
export function switchOf(
  { origin, id, name }: Pick<SkillEntry, 'origin' | 'id' | 'name'>,
  { project }: Scope,
): string {
  if (origin === 'git') return `git.${name}`;
  return origin === 'project' ? `${project?.id}.${id}` : id;
}

/** The skills that an agent may be given in a project. A broken one is left out. */
export function enabledSkills(stateDir: string, scope: Scope): Skill[] {
  const wanted = survey(stateDir, scope).candidates.filter(({ entry }) => entry.status === 'enabled');
  return withShadows(wanted.map(describe)).flatMap(({ name, description, folder, revision, status }) =>
    status === 'enabled' && revision
      ? { name, description, revision, file: path.join(folder, SKILL_FILE) }
      : [],
  );
}

/** The folders of those that are enabled outside any project. Some lie in the state folder, which a sandbox hides. */
export function commonSkillFolders(stateDir: string): string[] {
  return enabledSkills(stateDir, { project: null, trusted: false }).map(({ file }) => path.dirname(file));
}

/** Every skill and pinned server, usable or not. The folders are read each time, so an edit needs no restart. */
export function readLibrary(stateDir: string, scope: Scope): Library {
  const { candidates, problem } = survey(stateDir, scope);
  return { entries: withShadows(candidates.map(describe)), problem };
}

/** Reads no other's files, and so does not say whether it is shadowed. */
export function findEntry(stateDir: string, scope: Scope, id: string): SkillEntry {
  const { candidates, problem } = survey(stateDir, scope);
  const found = candidates.find(({ entry }) => entry.id === id);
  if (found) return describe(found);
  throw problem ? Problem.from(problem) : new Problem('skillUnknown', { name: id });
}

/** In order of precedence. */
function survey(stateDir: string, scope: Scope): { candidates: Candidate[]; problem: ProblemReport | null } {
  const bundled = inFolder('bundled', resourcePath('skills'));
  let registry: Registry;
  try {
    registry = readRegistry(stateDir);
  } catch (error) {
    // Which skills are approved or switched off is then unknown, but that should not stop every chat.
    return { candidates: bundled, problem: reportOf(error) };
  }
  const candidates = [
    ...inProject(scope),
    ...inFolder('user', userSkillsFolder(stateDir)),
    ...registry.pins.map((pin) => pinned(stateDir, pin, registry.pins)),
    ...bundled,
  ];
  for (const { entry } of candidates) {
    if (entry.status === 'enabled' && registry.disabled.includes(switchOf(entry, scope))) {
      entry.status = 'disabled';
    }
  }
  return { candidates, problem: null };
}

function inFolder(origin: SkillOrigin, parent: string): Candidate[] {
  const names = ifReachable(() => readdirSync(parent)) ?? [];
  return names
    .filter((name) => !name.startsWith('.') && !statIfReachable(path.join(parent, name))?.isFile())
    .toSorted()
    .map((name) => {
      const folder = realPath(path.join(parent, name));
      const entry = { id: `${origin}.${name}`, kind: 'skill', name, origin, folder } as const;
      return {
        entry: { ...entry, status: 'enabled', source: null, trust: null, isUpdate: false },
        read: () => readTree(folder),
      };
    });
}

function inProject({ project, trusted }: Scope): Candidate[] {
  const root = project && ifReachable(() => realpathSync.native(project.root));
  if (!root) return [];
  const parent = path.join(root, PROJECT_SKILLS);
  return inFolder('project', parent).map(({ entry, read }) => ({
    entry: { ...entry, status: trusted ? entry.status : 'untrusted' },
    read() {
      if (pathWithin(root, entry.folder)) return read();
      throw new Problem('skillLinkEscapes', { path: path.join(parent, entry.name), within: root });
    },
  }));
}

function pinned(stateDir: string, pin: Pin, pins: Pin[]): Candidate {
  const { kind, name, source, trust } = pin;
  return {
    entry: {
      id: pinId(pin),
      kind,
      name,
      origin: 'git',
      folder: realPath(pinFolder(stateDir, pin)),
      status: trust === 'approved' && kind === 'skill' ? 'enabled' : trust,
      source,
      trust,
      isUpdate: predecessorOf(pin, pins) !== undefined,
    },
    read: () => intactTree(stateDir, pin),
  };
}

function describe({ entry, read }: Candidate): SkillEntry {
  const described: SkillEntry = {
    ...entry,
    description: '',
    revision: null,
    shadowedBy: null,
    problem: null,
  };
  try {
    const tree = read();
    described.revision = tree.revision;
    if (entry.kind === 'server') return described;
    const { name, description } = readManifest(tree);
    return { ...described, name, description };
  } catch (error) {
    const problem = reportOf(error);
    if (entry.trust === 'blocked') return { ...described, problem };
    if (problem.code === 'pinChanged') {
      return { ...described, problem, status: 'changed', trust: 'unreviewed' };
    }
    return { ...described, problem, status: 'broken' };
  }
}

/** Takes them in order of precedence, and returns them by name. */
function withShadows(entries: SkillEntry[]): SkillEntry[] {
  const winners = new Map<string, SkillOrigin>();
  const resolved = entries.map((entry): SkillEntry => {
    if (entry.status !== 'enabled') return entry;
    const shadowedBy = winners.get(entry.name);
    if (shadowedBy) return { ...entry, status: 'shadowed', shadowedBy };
    winners.set(entry.name, entry.origin);
    return entry;
  });
  return resolved.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
}
