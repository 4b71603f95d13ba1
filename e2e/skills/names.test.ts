import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { parse } from 'shell-quote';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../main/cli/program.ts';
import { TOOLS } from '../../main/mcp/tools/all.ts';
import { findProgram } from '../../main/platform/processes.ts';
import { splitFrontMatter } from '../../shared/front-matter.ts';
import { lacks } from '../support/requirements.ts';
import { REPOSITORY } from '../support/sandbox.ts';
import { BUNDLED, type Bundled, readBundled } from './bundled.ts';

/** Every description is in every model's context. */
const MAX_DESCRIPTION = 200;
const PROGRAM = createProgram();
const FENCE = /^ *```(\w*)\n(.*?)^ *```/gms;
const FLAG = /(?<![\w-])--[a-z][\w-]*/g;
/** Scripts that a skill has the agent write. */
const WRITTEN_BY_AGENT = new Set(['code/check_domain.py']);

function* faultsOfCommand(words: string[]): Generator<string> {
  const chain: Command[] = [PROGRAM];
  for (const word of words) {
    const current = chain.at(-1);
    if (word === '--') return;
    const next = current.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
    const flags = chain.flatMap(({ options }) => options.flatMap(({ long, short }) => [long, short]));
    if (next) chain.push(next);
    else if (word.startsWith('--')) {
      if (![...flags, '--help'].includes(word.split('=')[0])) yield `the flag ${word}`;
    } else if (current.commands.length > 0 && current.registeredArguments.length === 0) {
      if (/^[a-z-]+$/.test(word)) yield `the command ${word}`;
    }
  }
}

function* faultsOfLine({ name, files }: Bundled, line: string): Generator<string> {
  const [program, ...words] = parse(line).filter((word) => typeof word === 'string');
  if (!program) return;
  if (program === 'benchtop') return yield* faultsOfCommand(words);
  if (!findProgram(program, { PATH: '/usr/bin:/bin' })) yield `the program ${program}`;
  if (program !== 'python3' || WRITTEN_BY_AGENT.has(words[0])) return;
  const script = files.find((file) => path.basename(file) === path.basename(words[0]));
  if (!script) return yield `the script ${words[0]}`;
  const source = readBundled(name, script);
  for (const flag of line.match(FLAG) ?? []) if (!source.includes(`"${flag}"`)) yield `the flag ${flag}`;
}

function* faultsOfSpan(skill: Bundled, span: string): Generator<string> {
  const sources = skill.files.map((file) => readBundled(skill.name, file)).join('\n');
  const [, name, fields] = /^([a-z]+(?:_[a-z]+)+)(?: \{(.*)\})?$/.exec(span) ?? [];
  const tool = TOOLS.find((each) => each.name === name);
  if (tool) {
    for (const field of fields?.match(/\w+(?=\??(?:,|$|:))/g) ?? []) {
      if (!(field in tool.input.shape)) yield `the field ${field} of ${name}`;
    }
  } else if (name && (fields || !sources.includes(`"${name}"`))) yield `the tool ${name}`;
  if (span.startsWith('benchtop ')) yield* faultsOfLine(skill, span);
  if (/^[a-z]+(-[a-z]+)+$/.test(span) && !BUNDLED.some((each) => each.name === span)) {
    yield `the skill ${span}`;
  }
  const flag = span.startsWith('--') && span.match(FLAG)[0];
  const commands = [...everyCommand(PROGRAM)];
  const isOfProgram = commands.some(({ options }) => options.some(({ long }) => long === flag));
  const isKnown = sources.includes(`"${flag}"`) || (skill.text.includes('benchtop ') && isOfProgram);
  if (flag && !isKnown) yield `the flag ${flag}`;
}

function* everyCommand(command: Command): Generator<Command> {
  yield command;
  for (const each of command.commands) yield* everyCommand(each);
}

function namedFiles(text: string): string[] {
  return text.match(/\b(?:scripts|templates|references|assets)\/[\w./-]*\w/g) ?? [];
}

/** What the skill names, and does not exist. */
function missingFrom(skill: Bundled): string[] {
  const fences = [...skill.text.matchAll(FENCE)].filter(([, language]) => language === 'sh');
  const lines = fences.flatMap(([, , body]) => body.replaceAll('\\\n', ' ').split('\n'));
  const spans = [...skill.text.replaceAll(FENCE, '').matchAll(/`([^`]+)`/g)].map(([, span]) => span);
  const files = namedFiles(skill.text).filter((file) => !skill.files.includes(file));
  return [
    ...lines.flatMap((line) => [...faultsOfLine(skill, line)]),
    ...spans.flatMap((span) => [...faultsOfSpan(skill, span.replaceAll(/\s+/g, ' '))]),
    ...files.map((file) => `the file ${file}`),
  ];
}

describe.skipIf(lacks('python', 'poppler'))('what the bundled skills name', () => {
  const manual = readFileSync(path.join(REPOSITORY, 'docs/skills.md'), 'utf8');

  test.for(BUNDLED)('$name: its tools, commands, flags and files exist', (skill) => {
    expect(missingFrom(skill)).toEqual([]);
    expect(namedFiles(skill.text)).toEqual(expect.arrayContaining(skill.files));
    expect(splitFrontMatter(skill.text).fields.description.length).toBeLessThanOrEqual(MAX_DESCRIPTION);
    expect(manual).toContain(`\`${skill.name}\``);
  });

  test('each kind of wrong name is noticed', () => {
    const text = [
      '`run_trase`, `run_trace {file}`, `no-such-skill`, `templates/none.md`, `--wrapped`, `benchtop run lst`',
      '```sh\nbenchtop trace a.png --deep\npython3 code/mindmap.py a b --colour red\npython3 none.py\nnone\n```',
    ].join('\n');
    expect(missingFrom({ ...BUNDLED.find(({ name }) => name === 'mindmap-render'), text })).toEqual([
      'the flag --deep',
      'the flag --colour',
      'the script none.py',
      'the program none',
      'the tool run_trase',
      'the field file of run_trace',
      'the skill no-such-skill',
      'the flag --wrapped',
      'the command lst',
      'the file templates/none.md',
    ]);
  });
});
