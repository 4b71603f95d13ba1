import { expect, test } from 'vitest';
import { applyEvents, EMPTY_TRANSCRIPT } from '../../../shared/domain/transcript.ts';
import { rowsOf } from './rows.ts';

function shapeOf(...events) {
  const numbered = [{ type: 'turn_started', text: 'go' }, ...events].map((event, index) => ({
    ...event,
    seq: index + 1,
    turn: 'one',
  }));
  const rows = rowsOf(applyEvents(EMPTY_TRANSCRIPT, numbered).turns[0]).slice(1, -1);
  return rows.map((row) => (row.type === 'item' ? row.item.type : row.type));
}

const call = (id, status = 'completed') => ({ type: 'tool', call: { id, kind: 'read', status } });
const request = (callId, details = {}) => ({
  type: 'approval_requested',
  request: { id: 'ask', callId, ...details },
});
const notice = (code) => ({ type: 'notice', problem: { code } });
const END = { type: 'turn_ended', outcome: 'done' };

test('finished calls fold, but a failure never does', () => {
  expect(shapeOf(call('a'), call('b'), call('c'))).toEqual(['tool', 'tool', 'tool']);
  expect(shapeOf(call('a'), call('b'), call('c'), call('d', 'failed'), END)).toEqual(['fold', 'tool']);
});

test("a request has a line of its own only where its call's line would not say enough", () => {
  expect(shapeOf(call('a'), request('a'))).toEqual(['tool']);
  expect(shapeOf(call('a'), request('a', { outside: ['/data'] }))).toEqual(['tool', 'approval']);
  expect(shapeOf(call('a'), request('of a subagent'))).toEqual(['tool', 'approval']);
});

test('word of a retry lasts only while it is true', () => {
  expect(shapeOf(notice('modelRetrying'), notice('modelRetrying'))).toEqual(['notice']);
  expect(shapeOf(notice('modelRetrying'), END)).toEqual([]);
  expect(shapeOf(notice('noSandbox'), END)).toEqual(['notice']);
});
