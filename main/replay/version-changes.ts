import type { VersionChange } from '../../shared/domain/reproduction.ts';
import type { RunEnvironment } from '../../shared/domain/run.ts';

function versionsIn({ platform, architecture, interpreters, packages }: RunEnvironment): Map<string, string> {
  return new Map([
    ['Platform', `${platform} ${architecture}`],
    ...[...interpreters, ...packages].map(({ name, version }): [string, string] => [name, version]),
  ]);
}

/** `complete` says that both runs were watched alike, so a package that only one of them lists was loaded by only one. */
export function versionChanges(
  recorded: RunEnvironment,
  now: RunEnvironment,
  complete: boolean,
): VersionChange[] {
  const [before, after] = [versionsIn(recorded), versionsIn(now)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => ({ name, recorded: before.get(name) ?? null, now: after.get(name) ?? null }))
    .filter((change) => change.recorded !== change.now && (complete || (change.recorded && change.now)));
}
