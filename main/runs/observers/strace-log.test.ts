import { expect, test } from 'vitest';
import { StraceParser } from './strace-log.ts';

test('a call that another process interrupted is read whole, in either of the ways that strace ends it', () => {
  const parser = new StraceParser('/p');
  for (const line of [
    '11 openat(AT_FDCWD</p>, "out", O_WRONLY|O_CREAT|O_TRUNC, 0666 <unfinished ...>',
    ')                                       = 3</p/out>',
    '12 openat(AT_FDCWD</p>, "in", O_RDONLY <unfinished ...>',
    '11 +++ exited with 0 +++',
    '12 <... openat resumed>) = 3</p/in>',
  ]) {
    parser.add(line);
  }
  expect(parser.finish().events).toEqual([
    { kind: 'write', path: '/p/out' },
    { kind: 'read', path: '/p/in' },
  ]);
});
