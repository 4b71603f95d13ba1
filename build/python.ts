/** Lints the repository's Python with Ruff, and checks its format. With `--fix`, it formats. */
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Diagnostic, PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const ROOT = path.resolve(import.meta.dirname, '..');
const RULES = ['E4', 'E7', 'E9', 'F', 'B', 'W'];
/** These are copied into users' projects and read there, so they are typed and keep to one style. */
const SKILL_RULES = [...RULES, 'E501', 'ANN', 'I', 'UP', 'SIM', 'C4'];

function ruffFor(file: string): Workspace {
  const select = file.startsWith('skills') ? SKILL_RULES : RULES;
  const settings = { 'line-length': 110, 'target-version': 'py39', lint: { select } };
  return new Workspace(settings, PositionEncoding.Utf16);
}

function problemsOf(file: string): string[] {
  using ruff = ruffFor(file);
  const text = readFileSync(path.join(ROOT, file), 'utf8');
  const formatted = ruff.format(text);
  const problems = (ruff.check(formatted) as Diagnostic[]).map(
    ({ start_location: { row }, code, message }) => `${file}:${row}: ${code} ${message}`,
  );
  if (formatted === text) return problems;
  if (!process.argv.includes('--fix')) return [`${file} is not formatted. Run \`npm run fix\`.`];
  writeFileSync(path.join(ROOT, file), formatted);
  return problems;
}

for (const file of globSync('{agents,build,e2e,examples,main,skills}/**/*.py', { cwd: ROOT })) {
  for (const problem of problemsOf(file)) {
    console.error(problem);
    process.exitCode = 1;
  }
}
