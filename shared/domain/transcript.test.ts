import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerOf, applyEvents, EMPTY_TRANSCRIPT } from './transcript.ts';

const numbered = (contents) =>
  contents.map((content, index) => ({
    seq: index + 1,
    time: '2030-01-01T00:00:00.000Z',
    turn: 't1',
    ...content,
  }));

const START = { type: 'turn_started', text: 'Why?', model: 'lab/m1' };
const say = (delta) => ({ type: 'text', channel: 'answer', delta });
const callId = fc.constantFrom('a', 'b');

const anyEvent = fc.oneof(
  fc.record({
    type: fc.constant('text'),
    channel: fc.constantFrom('answer', 'reasoning'),
    delta: fc.string(),
  }),
  fc.record({
    type: fc.constant('tool'),
    call: fc.record({ id: callId, status: fc.constantFrom('running', 'completed') }),
  }),
  fc.record({ type: fc.constant('approval_requested'), request: fc.record({ id: callId }) }),
  fc.record({ type: fc.constant('approval_settled'), id: callId, outcome: fc.constant('once') }),
  fc.constant({ type: 'plan', entries: [] }),
);

test('any split into batches, with any overlap, gives the same transcript and leaves the earlier one alone', async () => {
  await fc.assert(
    fc.property(fc.array(anyEvent), fc.nat(), fc.nat(), (contents, cut, overlap) => {
      const events = numbered([START, ...contents]);
      const split = cut % (events.length + 1);
      const first = applyEvents(EMPTY_TRANSCRIPT, events.slice(0, split));
      const before = structuredClone(first);
      const second = applyEvents(first, events.slice(overlap % (split + 1)));
      expect(second).toEqual(applyEvents(EMPTY_TRANSCRIPT, events));
      expect(first).toEqual(before);
    }),
    { seed: 1 },
  );
});

test('the end of a turn leaves nothing running or waiting', () => {
  const { turns } = applyEvents(
    EMPTY_TRANSCRIPT,
    numbered([
      START,
      { type: 'tool', call: { id: 'a', status: 'running' } },
      { type: 'approval_requested', request: { id: 'b' } },
      { type: 'turn_ended', outcome: 'failed', problem: null },
    ]),
  );
  expect(turns[0].items).toMatchObject([{ call: { status: 'cancelled' } }, { outcome: 'expired' }]);
});

test('the answer is what the agent said last', () => {
  const events = numbered([
    START,
    say('Let me look.'),
    { type: 'tool', call: { id: 'a' } },
    say('It is '),
    say('42.'),
  ]);
  expect(answerOf(applyEvents(EMPTY_TRANSCRIPT, events).turns[0])).toBe('It is 42.');
});
