import path from 'node:path';
import { resolveLocations } from '../../platform/locations.ts';
import { exportPlugin } from '../../skills/plugin.ts';
import type { CommonFlags } from '../flags.ts';
import { printResult } from '../output.ts';

export function writePlugin(flags: CommonFlags & { output: string }): void {
  const plugin = exportPlugin(path.resolve(flags.output), resolveLocations(flags));
  const indented = (commands: string[]): string => commands.map((command) => `\n  ${command}`).join('');
  printResult(flags, plugin, ({ skills, install }) =>
    [
      `Wrote ${skills.length} skills and Benchtop's tools to ${plugin.path}. Keep that folder where it is.`,
      `For Claude Code:${indented(install.claude)}`,
      `For Codex:${indented(install.codex)}`,
    ].join('\n\n'),
  );
}
