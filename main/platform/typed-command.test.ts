import { expect, test } from 'vitest';
import { isUsableName } from './file-names.ts';
import { typedCommand } from './typed-command.ts';

test('a name stays one word in each kind of shell, or is refused', () => {
  expect(typedCommand(['sh', "it's $(x)!.sh"], 'linux')).toBe(String.raw`sh 'it'\''s $(x)'\!'.sh'`);
  expect(typedCommand(['py', "it's $x.py"], 'win32')).toBe("py 'it''s $x.py'");
  expect(typedCommand(['py', 'a&b.py'], 'win32')).toBeUndefined();
  expect(typedCommand(['sh', 'a\x03b.sh'], 'linux')).toBeUndefined();
});

test('names that Windows reserves are refused there only', () => {
  for (const name of ['a:b', 'NUL.txt', 'end.', 'a\\b']) {
    expect([isUsableName(name, 'win32'), isUsableName(name, 'linux')]).toEqual([false, true]);
  }
  expect(isUsableName('酵素 1.csv', 'win32')).toBe(true);
});
