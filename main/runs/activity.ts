import { lstatSync } from 'node:fs';
import path from 'node:path';
import { ifReachable, statIfReachable } from '../platform/file-errors.ts';
import { pathWithin } from '../platform/paths.ts';
import type { Observations } from './observations.ts';
import type { FileEvent } from './observers/file-event.ts';
import { scanFolders } from './observers/folder.ts';
import { type Scope, sourceOf } from './scope.ts';

const MAX_OUTSIDE_READS = 50;
const SOFTWARE =
  /^\/(usr|lib\w*|s?bin|etc|proc|sys|dev|run|var|opt|nix|snap|System|Library|Applications)\/|[/\\](\.|(lib\w*|bin|share|node_modules|__pycache__)[/\\])|\.(so[.\d]*|pyc|cfg)$|[/\\]runs[/\\]resources[/\\]/i;
/** These list the folders in which they look for code or rules. */
const SEARCHING_PROGRAM = /\/(python[\d.]*|g?make)$/;
/** Git writes this file only when it makes a repository. */
const NEW_REPOSITORY = /^(.*)\/\.git\/description$/s;

/** What the observers saw a run do to the project, by recorded path. */
export interface Activity {
  /** Files whose earlier content it used. */
  read: Set<string>;
  written: Set<string>;
  /** Those of `written` that it opened without emptying them. It may have changed nothing. */
  updated: Set<string>;
  /** Those of `read` that it only added to, without looking at them. */
  appended: Set<string>;
  deleted: Set<string>;
  /** Files that git changed before the run used them, if it did. */
  checkedOut: Set<string>;
  executed: Set<string>;
  listed: Set<string>;
  /** From a file's present name to the one that it had before the run. */
  origins: Map<string, string>;
  /** The names under which it asked for files that are recorded under another. */
  aliases: Set<string>;
  outsideReads: string[];
}

export function summarise(scope: Scope, observations: Observations): Activity {
  const activity: Activity = {
    read: new Set(),
    written: new Set(),
    updated: new Set(),
    appended: new Set(),
    deleted: new Set(),
    checkedOut: new Set(),
    executed: new Set(),
    listed: new Set(),
    origins: new Map(),
    aliases: new Set(),
    outsideReads: outsideReads(scope, observations.events),
  };
  // strace resolves links itself, which spares a look at each of the system's files.
  const locate = (file: string): string | undefined => {
    const located = observations.traced && !file.startsWith(scope.root) ? undefined : scope.locate(file);
    const asked = located === undefined ? undefined : pathWithin(scope.root, file);
    if (asked && asked !== located) activity.aliases.add(asked);
    return located;
  };
  for (const event of withClonesAsWrites(scope, observations.events)) {
    // `ln -sf` renames a new link into place, which leaves what it leads to alone.
    if (event.kind === 'rename' && ifReachable(() => lstatSync(event.to))?.isSymbolicLink()) continue;
    if (event.kind === 'rename') addRename(activity, scope, scope.locate(event.path), scope.locate(event.to));
    else if (event.kind === 'delete') add(activity, 'delete', locateName(scope, event.path));
    else add(activity, event.kind, locate(event.kind === 'read' ? sourceOf(event.path) : event.path));
  }
  if (
    observations.events.some(({ kind, path: file }) => kind === 'execute' && SEARCHING_PROGRAM.test(file))
  ) {
    dropSearchedFolders(activity, scope, observations);
  }
  return activity;
}

/** A clone is a download, which cannot be repeated over the files that it fetched. */
function withClonesAsWrites({ root }: Scope, events: FileEvent[]): FileEvent[] {
  const clones = events
    .flatMap(({ kind, path: file }) => (kind === 'checkout' && NEW_REPOSITORY.exec(file)?.[1]) || [])
    .filter((folder) => pathWithin(root, folder));
  return events.map((event) =>
    event.kind === 'checkout' && clones.some((folder) => pathWithin(folder, event.path))
      ? { kind: 'write', path: event.path }
      : event,
  );
}

/** Deleting a link leaves its target alone, so only the folder is resolved. */
export function locateName(scope: Scope, file: string): string | undefined {
  const folder = scope.locate(path.dirname(file));
  const name = folder === undefined ? undefined : path.posix.join(folder, path.basename(file));
  return name !== undefined && scope.includes(name) ? name : undefined;
}

function add(activity: Activity, kind: FileEvent['kind'], file: string | undefined): void {
  if (file === undefined) return;
  const { read, written, updated, appended, deleted } = activity;
  const untouched = !written.has(file) && !deleted.has(file);
  if (kind === 'checkout') {
    if (untouched && !read.has(file)) activity.checkedOut.add(file);
    return;
  }
  if (kind === 'append') {
    const unseen = appended.has(file) || (untouched && !read.has(file));
    add(activity, 'update', file);
    if (unseen) appended.add(file);
    return;
  }
  appended.delete(file);
  if (untouched && (kind === 'read' || kind === 'execute' || kind === 'update')) read.add(file);
  if (kind === 'execute') activity.executed.add(file);
  if (kind === 'list') activity.listed.add(file);
  if (kind === 'update' && untouched) updated.add(file);
  if (kind === 'write' || kind === 'delete') {
    updated.delete(file);
    activity.origins.delete(file);
  }
  if (kind === 'write' || kind === 'update') {
    written.add(file);
    deleted.delete(file);
  }
  if (kind === 'delete') {
    written.delete(file);
    deleted.add(file);
  }
}

function addRename(activity: Activity, scope: Scope, from: string | undefined, to: string | undefined): void {
  if (to !== undefined && statIfReachable(path.join(scope.root, to))?.isDirectory()) {
    for (const file of scanFolders(scope, [to], Infinity).files.keys()) {
      addRename(activity, scope, from === undefined ? undefined : from + file.slice(to.length), file);
    }
    return;
  }
  const origin = from !== undefined && activity.written.has(from) ? activity.origins.get(from) : from;
  if (to !== undefined) add(activity, 'read', from);
  add(activity, 'delete', from);
  add(activity, 'write', to);
  if (to !== undefined && origin !== undefined) activity.origins.set(to, origin);
}

function dropSearchedFolders({ listed, read }: Activity, scope: Scope, { python }: Observations): void {
  const searched = [...read].filter((file) => /\.py$|makefile$/i.test(file));
  for (const folder of ['', ...searched.map((file) => path.posix.parse(file).dir)]) listed.delete(folder);
  for (const event of python.events) {
    const folder = event.kind === 'list' ? scope.locate(event.path) : undefined;
    if (folder !== undefined) listed.add(folder);
  }
}

function outsideReads(scope: Scope, events: FileEvent[]): string[] {
  const own = new Set(
    events.filter(({ kind }) => ['write', 'update', 'append'].includes(kind)).map((event) => event.path),
  );
  const files = events
    .filter(({ kind, path: file }) => kind === 'read' && !SOFTWARE.test(file) && !own.has(file))
    .map((event) => event.path)
    .filter((file) => pathWithin(scope.root, file) === undefined);
  return [...new Set(files)]
    .slice(0, MAX_OUTSIDE_READS)
    .filter((file) => statIfReachable(file)?.isFile() && scope.locate(file) === undefined);
}
