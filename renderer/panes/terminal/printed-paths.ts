export interface PrintedPath {
  path: string;
  line: number | undefined;
  start: number;
  end: number;
}

const NAME = String.raw`[\p{L}\p{N}_~.+@%\-/\\]`;
/** A Python traceback's `"a b.py", line 3`, any quoted name, and a compiler's `a.c:3:7`. */
const PRINTED_PATH = new RegExp(
  String.raw`(?<=["'‘])(?<path>[^"'‘’]{1,300}\.\w{1,12})(?:", line (?<line>\d+)|(?=["'’]))|` +
    String.raw`(?<path>(?:\b[A-Za-z]:)?${NAME}{0,300}[./\\]${NAME}{0,300}[\p{L}\p{N}])(?:[:(](?<line>\d+))?`,
  'gu',
);

/** What may be a file's path in a line of output. The host knows which are. */
export function printedPaths(text: string): PrintedPath[] {
  return Array.from(text.matchAll(PRINTED_PATH), ({ 0: whole, index, groups = {} }) => ({
    path: groups.path ?? '',
    line: groups.line ? Number(groups.line) : undefined,
    start: index,
    end: index + whole.length,
  }));
}
