import { expect, test } from 'vitest';
import { maskFor } from './masking.ts';

const mask = maskFor({
  MY_TOKEN: 'from-variable',
  CONFIG: '{"apiKey":"from-json-1"}',
  SSH_KEY_PATH: '/keys/lab/one',
});

test.each([
  ['echo from-variable from-json-1', 'echo [masked] [masked]'],
  ['psql postgres://me:hunter22@db/x', 'psql postgres://me:[masked]@db/x'],
  ['curl -H "Authorization: Bearer abc.def" x', 'curl -H "Authorization: Bearer [masked]" x'],
  ['API_KEY=abcdef123 run --token abcd', 'API_KEY=[masked] run --token [masked]'],
  ['connect(password="hunter22")', 'connect(password="[masked]")'],
  [`use sk-${'a'.repeat(30)}`, 'use [masked]'],
])('masks %s', (text, masked) => expect(mask(text)).toBe(masked));

test.each([
  'run --token $MY_TOKEN',
  'sort --key=2 /keys/lab/one',
  'token=tokenize(text)',
  'max_tokens=1000000',
])('leaves %s alone', (text) => expect(mask(text)).toBe(text));
