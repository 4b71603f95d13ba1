import { t } from 'i18next';
import { nameOfAttachment } from '../../../shared/domain/attachment.ts';
import { answersTo } from '../../../shared/domain/question.ts';
import type { TurnItem } from '../../../shared/domain/transcript.ts';
import { nameOf } from '../../files/file-target.ts';
import { type Sought, spansOf } from '../../find/matches.ts';
import type { Row } from './rows.ts';
import { formatProblem } from '../../ui/format.ts';

export interface RowMatch {
  rowKey: string;
  /** Its place among the row's matches. */
  nth: number;
  /** The disclosures that may hide a match of this row. */
  folds: string[];
}

interface Passage {
  text: string;
  folds: string[];
}

/** Near enough to what Markdown shows that a phrase is found across its marks, and a link's address is not. */
function shownText(markdown: string): string {
  return markdown.replaceAll(/\]\([^()\s]*\)/g, '').replaceAll(/\*\*|`|\[/g, '');
}

function passagesOfItem(item: TurnItem): Passage[] {
  switch (item.type) {
    case 'answer':
      return [{ text: shownText(item.text), folds: [] }];
    case 'reasoning':
      return [{ text: shownText(item.text), folds: [String(item.key)] }];
    case 'plan':
      return item.entries.map(({ text }) => ({ text, folds: [] }));
    case 'notice':
      return [{ text: formatProblem(item.problem), folds: [] }];
    case 'tool': {
      const { id, command, paths, title, output = '' } = item.call;
      return [
        { text: command ?? paths?.join(', ') ?? title, folds: [] },
        { text: output, folds: [id] },
      ];
    }
    case 'subagent':
      return [{ text: item.title, folds: [] }, ...foldedIn(String(item.key), item.items)];
    case 'compaction':
      return [{ text: t(`chat.compaction.${item.state}`), folds: [] }];
    case 'question': {
      const parts = answersTo(item.question, item.answers ?? {}).flatMap(({ question, answer }) => [
        question,
        answer,
      ]);
      return [item.question.message, ...parts].map((text) => ({ text, folds: [] }));
    }
    case 'changes':
      return item.paths.map((path) => ({ text: nameOf(path), folds: [String(item.key)] }));
    case 'memory':
      return [{ text: item.note, folds: [] }];
    case 'approval':
      return [];
  }
}

function foldedIn(fold: string, items: TurnItem[]): Passage[] {
  return items.flatMap(passagesOfItem).map(({ text, folds }) => ({ text, folds: [fold, ...folds] }));
}

function passagesOf(row: Row): Passage[] {
  switch (row.type) {
    case 'message': {
      const { text: said, shell, attachments = [] } = row.turn;
      // A person's own command is shown by its call.
      return shell ? [] : [said, ...attachments.map(nameOfAttachment)].map((text) => ({ text, folds: [] }));
    }
    case 'item':
      return passagesOfItem(row.item);
    case 'fold':
      return foldedIn(row.key, row.items);
    case 'run':
      return [{ text: row.run.command, folds: [] }];
    case 'files':
      return row.files.map(({ path }) => ({ text: path, folds: [] }));
    case 'ending':
      return [{ text: row.turn.problem ? formatProblem(row.turn.problem) : '', folds: [] }];
  }
}

/** Searches the conversation itself, since only a few of its rows are in the page. */
export function matchesIn(rows: Row[], sought: Sought): RowMatch[] {
  return rows.flatMap((row) => {
    const found = passagesOf(row).flatMap((passage) => spansOf(passage.text, sought).map(() => passage));
    const folds = [...new Set(found.flatMap((passage) => passage.folds))];
    return found.map((_passage, nth) => ({ rowKey: row.key, nth, folds }));
  });
}
