import { existsSync } from 'node:fs';
import { lexer } from 'marked';
import { PROSE_FILES, type ProseFile, studyFile } from '../../../shared/domain/study.ts';
import { placeInProject, writablePlace } from '../../files/places.ts';
import { readText, writeText } from '../../store/text.ts';

/** Each file's title, then its headings with the prompt under each. */
const TEMPLATES: Record<ProseFile, [title: string, sections: Record<string, string>]> = {
  QUESTION: [
    'Question',
    {
      Scope: 'Which population, system and period does the answer cover, and what is left out?',
      'Hypotheses and falsifiers': 'For each hypothesis, which observation would show it to be wrong?',
    },
  ],
  PLAN: [
    'Plan',
    {
      'Success criteria': 'What must be true for the question to count as answered, either way?',
      Data: 'Which data, from where, and with which exclusions?',
      Method: 'Which analyses, in which order?',
      Controls: 'What guards against confounding, leakage and chance?',
      'Compute and safety': 'Where does it run, for how long, and what could go wrong?',
      Artifacts: 'Which figures, tables and reports will there be?',
    },
  ],
  GOVERNANCE: [
    'Governance',
    {
      'Data class and licences': 'Is the data public, internal or restricted, and on which terms?',
      Ethics: 'Does it involve people, animals or hazards? Who approved that?',
      'Compute budget': 'How much time and money may be spent?',
      'Actions needing approval': 'What must a person agree to first? If nothing, say so.',
      'Release owner': 'Who decides that the results may be shared?',
    },
  ],
  LAB_NOTES: ['Lab notes', { Entries: 'Dated notes of what was tried, what failed, and why plans changed.' }],
  REVIEW: [
    'Review',
    {
      Critical: 'What would overturn a conclusion? If nothing was found, say what was checked.',
      Major: 'What weakens one?',
      Minor: 'What else should be mended?',
      'Reproduction status': 'Which results were made again, and with which verdict?',
      'Unresolved claims': 'Which claims does the evidence not settle?',
    },
  ],
};

const COMMENT = /<!--[^]*?(?:-->|$)/g;
const WORD = /[\p{L}\p{N}]+/gu;
const PLACEHOLDER = /^(todo|tbd|tbc)$/i;

export interface ProseSection {
  /** Its own heading last, after those that it stands under. */
  headings: string[];
  text: string;
}

/** Only the sections that someone has written in. */
export type Prose = Record<ProseFile, ProseSection[]>;

export function prosePath(name: ProseFile): string {
  return studyFile(`${name}.md`);
}

/** A file that is there already is left as it is. */
export function writeTemplates(root: string): void {
  for (const name of PROSE_FILES) {
    const file = writablePlace(root, prosePath(name));
    const [title, sections] = TEMPLATES[name];
    const body = Object.entries(sections).map(([heading, prompt]) => `## ${heading}\n\n<!-- ${prompt} -->\n`);
    if (!existsSync(file)) writeText(file, [`# ${title}\n`, ...body].join('\n'));
  }
}

export function readProse(root: string): Prose {
  const read = (name: ProseFile): ProseSection[] =>
    sectionsOf(readText(placeInProject(root, prosePath(name))) ?? '');
  return Object.fromEntries(PROSE_FILES.map((name) => [name, read(name)])) as Prose;
}

export function sectionsOf(markdown: string): ProseSection[] {
  const sections: ProseSection[] = [{ headings: [], text: '' }];
  const above: string[] = [];
  for (const token of lexer(markdown.replaceAll(COMMENT, ''))) {
    if (token.type === 'heading') {
      above.length = Number(token.depth) - 1;
      above.push(String(token.text));
      sections.push({ headings: above.filter(Boolean), text: '' });
    } else (sections.at(-1) as ProseSection).text += token.raw;
  }
  return sections
    .map(({ headings, text }) => ({ headings, text: text.trim() }))
    .filter(({ text }) => text.match(WORD)?.some((word) => !PLACEHOLDER.test(word)));
}

export function hasText(sections: ProseSection[], heading: RegExp): boolean {
  return sections.some(({ headings }) => headings.some((each) => heading.test(each)));
}
