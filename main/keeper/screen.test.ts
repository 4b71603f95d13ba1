import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RecentOutput } from './recent-output.ts';
import { Screen } from './screen.ts';

const SIZE = { cols: 20, rows: 6 };

function screenOf(...writes: string[]): Screen {
  const screen = new Screen(SIZE);
  for (const data of writes) screen.write(data);
  return screen;
}

test('a snapshot keeps the modes that a full-screen program set long ago', () => {
  const modes = ['[?1002h', '[?1006h', '[?25l', '[?2004h', '[6 q', '[2;5r'].map((mode) => `\x1b${mode}`);
  const snapshot = screenOf(
    screenOf('shell', '\x1b[?1049h', ...modes, '\x1b[3;4Hvim').snapshot(100),
  ).snapshot(100);
  for (const mode of modes) expect(snapshot).toContain(mode);
  expect(snapshot.endsWith('\x1b[3;7H')).toBe(true);
  expect(screenOf(snapshot, '\x1b[?1049l').text(10)).toBe('shell');
});

test('history has the text and its colours, and none of the modes', () => {
  const history = screenOf('\x1b[31mred\r\n', '\x1b[?1003h\x1b[?1049hvim').history(100);
  expect([history.includes('\x1b[31mred'), history.includes('\x1b[?'), history.includes('vim')]).toEqual([
    true,
    false,
    false,
  ]);
});

test('text joins wrapped lines, and answers go to the program', () => {
  const screen = screenOf(`one\r\n${'酵素'.repeat(12)}\r\n`);
  expect(screen.text(1)).toBe('酵素'.repeat(12));
  const replies: string[] = [];
  screen.onReply((reply) => replies.push(reply));
  screen.write('\x1b[6n');
  expect(replies).toEqual(['\x1b[5;1R']);
});

test('a viewer that joins at any point, even within an escape sequence, ends with the same screen', async () => {
  const pieces = fc.constantFrom(
    'ab\r\n',
    '酵\r\n',
    '\r\n',
    '\x1b[1;31m',
    '\x1b[0m',
    '\x1b[38;2;1;2;3m',
    '\x1b[2;3H',
    '\x1b]0;title\x07',
    '\x1b[2;4r',
  );
  await fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), fc.nat(), (parts, position) => {
      const output = parts.join('');
      const cut = position % (output.length + 1);
      const viewer = screenOf(screenOf(output.slice(0, cut)).snapshot(100), output.slice(cut));
      expect(viewer.text(100)).toBe(screenOf(output).text(100));
    }),
    { seed: 1978 },
  );
});

test('recent output stops at a resize, and forgets what is old', () => {
  const recent = new RecentOutput();
  const wide = { cols: 40, rows: 6 };
  for (const piece of [
    { data: 'a', size: SIZE },
    { data: 'b', size: SIZE },
    { data: '', size: wide },
    { data: 'c', size: wide },
  ]) {
    recent.add(piece);
  }
  expect([recent.after(0), recent.after(2)]).toEqual([
    { data: 'ab', size: SIZE, seq: 2 },
    { data: 'c', size: wide, seq: 4 },
  ]);
  for (const _ of [1, 2]) recent.add({ data: 'x'.repeat(300_000), size: wide });
  expect([recent.after(0), recent.after(5)?.seq]).toEqual([undefined, 6]);
});
