import { startTransition } from 'react';

const BEAT_MS = 50;
const BEAT_WHILE_TYPING_MS = 250;
const TYPING_MS = 500;

const waiting = new Set<() => void>();
let lastKeyAt = -Infinity;

addEventListener('keydown', ({ timeStamp }) => (lastKeyAt = timeStamp), { capture: true });

/** Draws the words of all the panes that stream in one frame, and leaves the frames between to the keyboard. */
export function onNextBeat(draw: () => void): void {
  const isTyping = performance.now() - lastKeyAt < TYPING_MS;
  if (waiting.size === 0) setTimeout(beat, isTyping ? BEAT_WHILE_TYPING_MS : BEAT_MS);
  waiting.add(draw);
}

function beat(): void {
  startTransition(() => waiting.forEach((draw) => draw()));
  waiting.clear();
}
