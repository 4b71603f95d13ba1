// An ACP agent that hands each prompt to the test at the address in its first argument, and answers as it is told.
import { createInterface } from 'node:readline';

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const update = (change) => send({ method: 'session/update', params: { sessionId: 's1', update: change } });

let tools;
let turn;
let spent = 0;

async function answer(id, { prompt }) {
  turn = new AbortController();
  const body = JSON.stringify({ prompt: prompt[0].text, tools, pid: process.pid });
  try {
    const reply = await fetch(process.argv[2], { method: 'POST', body, signal: turn.signal });
    const { say = 'Done.', cost = 0, fail } = await reply.json();
    if (fail) return send({ id, error: { code: -32603, message: fail } });
    update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: say } });
    spent += cost;
    update({
      sessionUpdate: 'usage_update',
      used: 1000,
      size: 100_000,
      cost: { amount: spent, currency: 'USD' },
    });
    send({ id, result: { stopReason: 'end_turn' } });
  } catch {
    send({ id, result: { stopReason: 'cancelled' } });
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') {
    send({ id, result: { protocolVersion: 1, agentCapabilities: { mcpCapabilities: { http: true } } } });
  }
  if (method === 'session/new') {
    [tools] = params.mcpServers;
    send({ id, result: { sessionId: 's1' } });
  }
  if (method === 'session/prompt') void answer(id, params);
  if (method === 'session/cancel') turn?.abort();
}
process.exit();
