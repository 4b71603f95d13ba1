import { expect, test } from 'vitest';
import { normaliseMaths } from './normalise-maths.ts';

test.each([
  ['so $x^2$ grows', 'so $$x^2$$ grows'],
  ['so \\(x\\) grows', 'so $$x$$ grows'],
  ['\\[ a = b \\]', '$$\na = b\n$$'],
  ['$$a$$', '$$\na\n$$'],
])('finds the maths in %s', (text, expected) => expect(normaliseMaths(text)).toBe(expected));

test.each(['$5 and $10', '$5-$10', '`df$a + df$b`', '```r\nx$a$b\n```'])('leaves %s alone', (text) =>
  expect(normaliseMaths(text)).toBe(text),
);
