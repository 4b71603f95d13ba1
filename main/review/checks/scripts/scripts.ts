import type { Place } from '../../../../shared/domain/review.ts';
import { explainFormatError } from '../../../../shared/formats/format-error.ts';
import type { Remark } from '../../remark.ts';
import type { Subject } from '../check.ts';
import { causalClaims } from './causal.ts';
import { type Code, codeIn, planOf, plansFor, scriptsBehind } from './gathering.ts';
import { RULES } from './rules/all.ts';
import type { Analysis } from './rules/rule.ts';
import { Script } from './script.ts';
import type { Parse } from './syntax/parsing.ts';

function unread(place: Place, reason: string): Remark {
  return { check: 'stats.unchecked', severity: 'note', place, message: `Not checked: ${reason}` };
}

function scriptsOf(code: Code[], parse: Parse, remarks: Remark[]): Script[] {
  return [...Map.groupBy(code, ({ language }) => language)].map(([language, pieces]) => {
    const roots = pieces.flatMap((piece) => {
      try {
        const { term, brokenLine: line } = parse(piece, language);
        if (line) {
          remarks.push(
            unread(
              { ...piece.place, line },
              'this statement has a mistake of syntax. The rest of the script was checked.',
            ),
          );
        }
        return term;
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        remarks.push(unread(piece.place, 'this code is nested too deeply.'));
        return [];
      }
    });
    return new Script(language, roots);
  });
}

/** The static checks, on the document's own code and on that behind its results. */
export async function checkScripts(subject: Subject): Promise<Remark[]> {
  const {
    document,
    records: { root },
    signal,
  } = subject;
  const remarks: Remark[] = [];
  const attempt = <Value>(path: string, read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      remarks.push(unread({ path, line: 1 }, explainFormatError(error, path, 'notebook').message));
      return undefined;
    }
  };
  const groups = scriptsBehind(subject);
  const files = [...new Set(groups.flat())].map(
    (file) => [file, attempt(file, () => codeIn(root, file)) ?? []] as const,
  );
  if (files.every(([, code]) => code.length === 0)) return remarks;

  const parse = await (await import('./syntax/parsing.ts')).loadParser();
  const byFile = new Map(files.map(([file, code]) => [file, scriptsOf(code, parse, remarks)]));
  for (const group of groups) {
    const peers = group.flatMap((file) => byFile.get(file) ?? []);
    for (const script of peers) for (const peer of peers) script.peers.add(peer);
  }
  const plans = plansFor(root, document.path);
  const plan = attempt(plans[0] ?? document.path, () => planOf(root, plans));
  const analysis: Analysis = { scripts: [...byFile.values()].flat(), plan, parse };
  for (const script of analysis.scripts) {
    signal?.throwIfAborted();
    for (const { check, severity, find } of RULES) {
      for (const { at, message } of await find(script, analysis)) {
        remarks.push({ check, severity, place: at.place, message, about: `${message} ${at.text}` });
      }
    }
  }
  return [...remarks, ...causalClaims(document.passages, analysis)];
}
