import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseSync, Visitor } from 'vite';
import { describe, expect, test } from 'vitest';
import { Language } from '../../shared/domain/appearance.ts';
import { FORM_KINDS, formOf, inWords } from '../../shared/domain/study-forms.ts';
import { problemCatalogue } from '../../shared/problems/catalogue.ts';

const PLURAL = /_(zero|one|two|few|many|other)$/;

function flattened(strings: object, prefix = ''): [string, string][] {
  return Object.entries(strings).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flattened(value, `${prefix}${key}.`),
  );
}

function read(language: string): Map<string, string> {
  return new Map(
    flattened(JSON.parse(readFileSync(path.join(import.meta.dirname, `${language}.json`), 'utf8'))),
  );
}

/** Placeholders and code. "One" may be spelt out. */
function fixedParts(key: string, text: string): string[] {
  const parts = text.match(/\{\{.*?\}\}|`[^`]+`/g) ?? [];
  const isSpelt = (part: string) => /_(one|zero)$/.test(key) && part.startsWith('{{count');
  return [...new Set(parts.filter((part) => !isSpelt(part)))].sort();
}

const FORM_WORDS = FORM_KINDS.flatMap((kind) => [
  inWords(kind),
  ...formOf(kind).flatMap(([name, { hint = [], choices = [] }]) => [inWords(name), hint, choices].flat()),
]).concat('yes', 'no');

// English errors are written in the catalogue, since the command line has them too. The page may reword one.
const ENGLISH = new Map([
  ...Object.entries(problemCatalogue).map(([code, { text }]) => [`problems.${code}`, text] as const),
  ...FORM_WORDS.map((words) => [`study.words.${words}`, words] as const),
  ...read('en'),
]);

describe.each(Language.options.filter((language) => language !== 'en'))('%s', (language) => {
  const strings = read(language);
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  const wanted = new Set(
    [...ENGLISH.keys()].flatMap((key) =>
      PLURAL.test(key) && !key.endsWith('_zero') ? forms.map((form) => key.replace(PLURAL, `_${form}`)) : key,
    ),
  );

  test('has every key, with its own plural forms, and no other', () => {
    const present = new Set(strings.keys());
    expect({ missing: [...wanted.difference(present)], unused: [...present.difference(wanted)] }).toEqual({
      missing: [],
      unused: [],
    });
  });

  test('keeps the placeholders and the code of each string', () => {
    const changed = [...strings].filter(([key, text]) => {
      const original = ENGLISH.get(key) ?? ENGLISH.get(key.replace(PLURAL, '_other')) ?? '';
      return fixedParts(key, text).join() !== fixedParts(key, original).join();
    });
    expect(changed).toEqual([]);
  });
});

const SHOWN_ATTRIBUTES = /^(?:aria-(?:label|description)|label|title|placeholder|alt|hint|legend|confirm)$/;
/** Names, and examples of what is typed, which are the same in every language. */
const UNTRANSLATED = /^(?:NaN|· HTTP|SHA-256|Esc|Tab|Ctrl(?:\+C)?|npx .*|https:.*|API_KEY|Authorization)$/;

function wordsIn(file: string): string[] {
  const found: string[] = [];
  const add = (node) => {
    if (node?.type === 'JSXExpressionContainer') add(node.expression);
    else if (node?.type === 'ConditionalExpression') [node.consequent, node.alternate].forEach(add);
    else if (node?.type === 'LogicalExpression') add(node.right);
    else if (node?.type === 'TemplateLiteral') found.push(...node.quasis.map(({ value }) => value.cooked));
    else if (typeof node?.value === 'string') found.push(node.value);
  };
  new Visitor({
    JSXElement: ({ children }) => children.forEach(add),
    JSXFragment: ({ children }) => children.forEach(add),
    JSXAttribute: ({ name, value }) => SHOWN_ATTRIBUTES.test(name.name) && add(value),
  }).visit(parseSync(file, readFileSync(file, 'utf8')).program);
  return found
    .map((text) => text.trim())
    .filter((text) => /[A-Za-z]{3}/.test(text) && !UNTRANSLATED.test(text));
}

test('no component shows words of its own', () => {
  const files = globSync(path.join(import.meta.dirname, '../**/*.tsx'));
  expect(files.flatMap((file) => wordsIn(file).map((text) => `${path.basename(file)}: ${text}`))).toEqual([]);
});
