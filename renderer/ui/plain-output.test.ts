import { expect, test } from 'vitest';
import { plainOutput } from './plain-output.ts';

test('output reads as a terminal would have left it', () => {
  expect(plainOutput('\u001b[1;31mError\u001b[0m\r\n\n10%\r50%\r100%\r\ndone\n')).toBe('Error\n\n100%\ndone');
});
