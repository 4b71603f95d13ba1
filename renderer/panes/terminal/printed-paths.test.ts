import { expect, test } from 'vitest';
import { printedPaths } from './printed-paths.ts';

test.each([
  ['  File "/work/my fit.py", line 12, in <module>', '/work/my fit.py', 12],
  ['src/a.c:3:7: error', 'src/a.c', 3],
  ['Saved to 図/結果.png.', '図/結果.png', undefined],
  ["wrote 'two words.csv'", 'two words.csv', undefined],
  ['at C:\\work\\a.R(4)', 'C:\\work\\a.R', 4],
])('finds the path in %s', (text, path, line) => {
  expect(printedPaths(text)).toMatchObject([{ path, line }]);
});
