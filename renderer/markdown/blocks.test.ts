import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitBlocks } from './blocks.ts';

test('a formula with an empty line stays one block', () => {
  expect(splitBlocks('a\n\n$$\nx\n\ny\n$$\n\nb').map((block) => block.trim())).toEqual([
    'a',
    '$$\nx\n\ny\n$$',
    'b',
  ]);
});

test('text that grows is split as it would be at once', () => {
  const lines = [
    '# Title',
    'words',
    '',
    '',
    '- item',
    '  more',
    '1. one',
    '```',
    '$$',
    'x',
    '| a |',
    '|---|',
    '===',
    '> said',
  ];
  void fc.assert(
    fc.property(fc.array(fc.constantFrom(...lines), { maxLength: 25 }), (chosen) => {
      const text = chosen.join('\n');
      let blocks: string[] = [];
      for (let length = 1; length <= text.length; length += 1) {
        blocks = splitBlocks(text.slice(0, length), blocks);
      }
      expect(blocks).toEqual(splitBlocks(text));
    }),
    { seed: 1, numRuns: 300 },
  );
});
