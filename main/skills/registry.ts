import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { Sha256 } from '../../shared/domain/common.ts';
import { abbreviate, GitSource, PinKind, SkillName, Trust } from '../../shared/domain/skill.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { removeTree } from '../platform/files.ts';
import { type DocumentFormat, readDocument, writeDocument } from '../store/document.ts';
import { readTree, type Tree } from './tree.ts';

/** One revision of a skill or server from git. A name has at most two: one approved, and one that would replace it. */
const Pin = z.object({
  kind: PinKind,
  name: SkillName,
  source: GitSource,
  revision: Sha256,
  trust: Trust,
  /** It came with its packages, so they are part of its revision. */
  vendored: z.boolean(),
  /** The repository has a licence above its folder. */
  licensedAbove: z.boolean(),
});
export type Pin = z.infer<typeof Pin>;

const Registry = z.object({
  pins: z.array(Pin),
  /** The switches of the skills, from any origin, that are off. */
  disabled: z.array(z.string()),
});
export type Registry = z.infer<typeof Registry>;

const FORMAT: DocumentFormat<Registry> = { version: 1, schema: Registry };

function registryFile(stateDir: string): string {
  return path.join(stateDir, 'skills.json');
}

export function readRegistry(stateDir: string): Registry {
  return readDocument(registryFile(stateDir), FORMAT) ?? { pins: [], disabled: [] };
}

export function pinId({ kind, name, revision }: Pin): string {
  return `${kind}.${name}.${abbreviate(revision)}`;
}

export function pinsFolder(stateDir: string): string {
  return path.join(stateDir, 'pinned');
}

/** The format wants a skill's folder to have the skill's name. */
export function pinFolder(stateDir: string, pin: Pin): string {
  return path.join(pinsFolder(stateDir), pinId(pin), pin.name);
}

export function isNamesake(pin: Pick<Pin, 'kind' | 'name'>, other: Pin): boolean {
  return pin.kind === other.kind && pin.name === other.name;
}

/** The approved revision that this one would replace. */
export function predecessorOf(pin: Pin, pins: Pin[]): Pin | undefined {
  return pins.find(
    (other) => isNamesake(pin, other) && other.trust === 'approved' && other.revision !== pin.revision,
  );
}

/** Saves the change at once, and then deletes the files of the pins that it dropped. */
export async function changePins(stateDir: string, change: (pins: Pin[]) => Pin[]): Promise<void> {
  const registry = readRegistry(stateDir);
  const pins = change(registry.pins);
  writeDocument(registryFile(stateDir), FORMAT, { ...registry, pins });
  const kept = new Set(pins.map(pinId));
  const dropped = registry.pins.filter((pin) => !kept.has(pinId(pin)));
  await Promise.all(dropped.map((pin) => removeTree(path.dirname(pinFolder(stateDir, pin)))));
}

export function setSwitch(stateDir: string, key: string, isOn: boolean): void {
  const registry = readRegistry(stateDir);
  const others = registry.disabled.filter((other) => other !== key);
  writeDocument(registryFile(stateDir), FORMAT, { ...registry, disabled: isOn ? others : [...others, key] });
}

export function pinnedTree(stateDir: string, pin: Pin): Tree {
  return readTree(pinFolder(stateDir, pin), pin);
}

/** Throws unless its files are still those of its commit. */
export function intactTree(stateDir: string, pin: Pin): Tree {
  const folder = pinFolder(stateDir, pin);
  try {
    const tree = existsSync(folder) ? pinnedTree(stateDir, pin) : undefined;
    if (tree?.revision === pin.revision) return tree;
  } catch (error) {
    // It could be read when it was installed, so whatever is refused now is a change.
    if (!(error instanceof Problem)) throw error;
  }
  throw new Problem('pinChanged', { name: pin.name, folder });
}

/** Where to start a third-party server. Throws unless a person has approved exactly the files that are there. */
export function pinnedServer(
  stateDir: string,
  name: string,
): { folder: string; commit: string; revision: string } {
  const pins = readRegistry(stateDir).pins.filter((pin) => isNamesake({ kind: 'server', name }, pin));
  const pin = pins.find(({ trust }) => trust === 'approved') ?? pins[0];
  if (!pin) throw new Problem('pinnedServerUnknown', { name });
  if (pin.trust !== 'approved') throw new Problem('pinNotApproved', { name, trust: pin.trust });
  const { folder, revision } = intactTree(stateDir, pin);
  return { folder, commit: pin.source.commit, revision };
}
