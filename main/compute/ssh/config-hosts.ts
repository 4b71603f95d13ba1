import { globSync } from 'node:fs';
import path from 'node:path';
import { expandHome } from '../../platform/paths.ts';
import { readText } from '../../runs/git-revision.ts';

const MAX_FILES = 200;

/** The aliases in an SSH configuration and the files that it includes. What they mean is left to `ssh`. */
export function hostsIn(file: string, home: string): string[] {
  const files = new Set([file]);
  const hosts = new Set<string>();
  for (const each of files) {
    for (const [, keyword = '', rest = ''] of (readText(each) ?? '').matchAll(
      /^[ \t]*(host|include)[ \t=]+(.*)/gim,
    )) {
      const words = (rest.replace(/(^|\s)#.*/, '').match(/"[^"]*"|\S+/g) ?? []).map((one) =>
        one.replaceAll('"', ''),
      );
      for (const one of words) {
        if (keyword.toLowerCase() === 'host') hosts.add(one);
        else if (files.size < MAX_FILES) for (const found of included(one, home)) files.add(found);
      }
    }
  }
  return [...hosts].filter((host) => /^[^*?!]+$/.test(host));
}

function included(pattern: string, home: string): string[] {
  return globSync(path.resolve(home, '.ssh', expandHome(pattern, home))).sort();
}
