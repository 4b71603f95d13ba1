import { expect, test } from 'vitest';
import { relocation } from './relocation.ts';

test.each([
  ['cd /home/me/my work && ls', 'cd /new && ls'],
  ['cat /home/me/my\\ work/a.csv', 'cat /new/a.csv'],
  ['open("~/my work/a"), "$HOME/my work"', 'open("/new/a"), "/new"'],
  ['in /home/me/my work.', 'in /new.'],
  ['/home/me/my work2 /home/me/my work.old /mnt/home/me/my work', undefined],
])('relocates %s', (text, expected = text) => {
  expect(relocation(['/home/me/my work'], '/new', '/home/me')(text)).toBe(expected);
});

test('keeps the way that a Windows path was spelled', () => {
  const relocate = relocation(['C:\\work'], 'D:\\new$&');
  expect(relocate('C:\\work\\a "C:\\\\work\\\\a" C:/work/a')).toBe(
    'D:\\new$&\\a "D:\\\\new$&\\\\a" D:/new$&/a',
  );
});
