import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { abbreviate } from '../../shared/domain/skill.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { VERSION } from '../../shared/version.ts';
import { explainWriteError } from '../platform/file-errors.ts';
import type { Locations } from '../platform/locations.ts';
import { resourcePath } from '../platform/resources.ts';
import { quoteArguments } from '../platform/shell.ts';
import { installCommand } from '../platform/user-shell.ts';
import { OWN_VARIABLES } from '../runs/own-programs.ts';
import { writeText } from '../store/text.ts';
import { LEFTOVERS, readTree } from './tree.ts';

const NAME = 'benchtop';
const PLUGIN = `plugins/${NAME}`;
const DESCRIPTION = 'Research skills, and tools that trace how every result was made and make it again.';
const AUTHOR = { name: 'The Benchtop maintainers' };
/** By this, a folder is known to be an earlier export, so it must never change. */
const MARK = '.benchtop-plugin';
/** Codex allows a tool one minute, and a rebuild takes as long as its commands do. */
const CODEX_LIMITS = { startup_timeout_sec: 90, tool_timeout_sec: 86_400 };

export interface ExportedPlugin {
  path: string;
  version: string;
  skills: string[];
  /** The commands that install it, for each agent. */
  install: Record<'claude' | 'codex', string[]>;
}

/** Writes a marketplace with one plugin, which both agents read. It starts this installation, on this state folder. */
export function exportPlugin(folder: string, { stateDir, workspace }: Locations): ExportedPlugin {
  const argv = [
    process.execPath,
    resourcePath('out/main/cli.js'),
    '--state-dir',
    stateDir,
    '--workspace',
    workspace,
  ];
  const plugin = path.join(folder, PLUGIN);
  const write = (name: string, content: object): void =>
    writeText(path.join(folder, name), `${JSON.stringify(content, null, 2)}\n`);
  try {
    claim(folder);
    rmSync(plugin, { recursive: true, force: true });
    const skills = copySkills(
      path.join(plugin, 'skills'),
      installCommand(path.join(plugin, 'bin'), NAME, argv),
    );
    // Both agents install a copy, and renew it only for another version.
    const version = `${VERSION}+${abbreviate(readTree(plugin).revision)}`;
    for (const [name, content] of Object.entries(manifestsOf(version, argv))) write(name, content);
    const from = quoteArguments([folder]);
    const install = {
      claude: [`claude plugin marketplace add ${from}`, `claude plugin install ${NAME}@${NAME}`],
      codex: [`codex plugin marketplace add ${from}`, `codex plugin add ${NAME}@${NAME}`],
    };
    return { path: folder, version, skills, install };
  } catch (error) {
    throw explainWriteError(error, folder);
  }
}

function claim(folder: string): void {
  const mark = path.join(folder, MARK);
  const isTaken = existsSync(folder) && readdirSync(folder).some((name) => !LEFTOVERS.has(name));
  if (isTaken && !existsSync(mark)) throw new Problem('pluginFolderTaken', { path: folder });
  mkdirSync(folder, { recursive: true });
  writeText(mark, `\`benchtop plugin export\` replaces ${PLUGIN} whenever it writes here.\n`);
}

/** The skills take it that every command is recorded, which holds only inside Benchtop. */
function copySkills(target: string, command: string): string[] {
  const filter = (file: string): boolean => !LEFTOVERS.has(path.basename(file));
  cpSync(resourcePath('skills'), target, { recursive: true, filter });
  const names = readdirSync(target).filter((name) => existsSync(path.join(target, name, 'SKILL.md')));
  const note = `
## Outside Benchtop's window

The tools named here are those of the \`${NAME}\` MCP server. Where one is not offered, as for showing a file or asking
a question, tell or ask the user yourself. Your own shell is not recorded, so run each command that makes a result as
\`benchtop record -- COMMAND\`. That also writes outside the project, so in a sandbox ask to run it outside.
\`benchtop\` is \`${quoteArguments([command])}\`.
`;
  for (const name of names) appendFileSync(path.join(target, name, 'SKILL.md'), note);
  return names.toSorted();
}

function manifestsOf(version: string, [command, ...args]: string[]): Record<string, object> {
  const about = { name: NAME, version, description: DESCRIPTION, author: AUTHOR, license: 'MIT' };
  const server = { command, args: [...args, 'mcp'], env: OWN_VARIABLES };
  const shown = { displayName: 'Benchtop' };
  return {
    '.claude-plugin/marketplace.json': {
      name: NAME,
      description: DESCRIPTION,
      owner: AUTHOR,
      plugins: [{ name: NAME, source: `./${PLUGIN}`, description: DESCRIPTION }],
    },
    [`${PLUGIN}/.claude-plugin/plugin.json`]: { ...about, mcpServers: { [NAME]: server } },
    '.agents/plugins/marketplace.json': {
      name: NAME,
      interface: shown,
      plugins: [
        {
          name: NAME,
          source: { source: 'local', path: `./${PLUGIN}` },
          policy: { installation: 'AVAILABLE', authentication: 'ON_INSTALL' },
          category: 'Research',
        },
      ],
    },
    [`${PLUGIN}/.codex-plugin/plugin.json`]: {
      ...about,
      skills: './skills/',
      mcpServers: './codex-mcp.json',
      interface: shown,
    },
    [`${PLUGIN}/codex-mcp.json`]: { mcpServers: { [NAME]: { ...server, ...CODEX_LIMITS } } },
  };
}
