import * as acp from '@agentclientprotocol/sdk';
import { z } from 'zod';
import { Problem, reportOf } from '../../../shared/problems/problem.ts';
import { VERSION } from '../../../shared/version.ts';
import type { HostLink } from '../../cli/host-link.ts';
import { type Defaults, Desk } from './desk.ts';

const CAPABILITIES: acp.AgentCapabilities = {
  loadSession: true,
  promptCapabilities: { image: true, embeddedContext: true },
  sessionCapabilities: { list: {}, resume: {}, close: {} },
};

const INTERNAL_ERROR = -32603;
const INVALID_PARAMS = -32602;
const NOT_FOUND = -32002;
const ERROR_CODES: Record<string, number> = {
  invalidInput: INVALID_PARAMS,
  optionUnknown: INVALID_PARAMS,
  sessionUnknown: NOT_FOUND,
  sessionNotOpen: NOT_FOUND,
};

/** No longer in the protocol, but some editors have nothing else. */
const SetModel = z.object({ sessionId: z.string(), modelId: z.string() });

/** Acts as an ACP agent, until the editor leaves. The work is the host's, and a turn under way goes on there. */
export async function serveEditor(stream: acp.Stream, host: HostLink, defaults: Defaults): Promise<void> {
  using desk = new Desk(host, defaults);
  const choose = (sessionId: string, option: string, value: string): Promise<acp.SessionConfigOption[]> =>
    desk.session(sessionId).choose(option, value);

  const connection = acp
    .agent({ name: 'benchtop' })
    .onRequest('initialize', ({ params }) => {
      desk.capabilities = params.clientCapabilities ?? {};
      return {
        protocolVersion: acp.PROTOCOL_VERSION,
        agentInfo: { name: 'benchtop', title: 'Benchtop', version: VERSION },
        agentCapabilities: CAPABILITIES,
        authMethods: [],
      };
    })
    .onRequest(
      'session/new',
      explaining(({ params, client }) => desk.create(params, client)),
    )
    .onRequest(
      'session/load',
      explaining(({ params, client }) => desk.open(params, client, { replay: true })),
    )
    .onRequest(
      'session/resume',
      explaining(({ params, client }) => desk.open(params, client, { replay: false })),
    )
    .onRequest(
      'session/list',
      explaining(({ params }) => desk.list(params)),
    )
    .onRequest(
      'session/close',
      explaining(({ params }) => desk.close(params.sessionId).then(() => ({}))),
    )
    .onRequest(
      'session/prompt',
      explaining(async ({ params }) => ({
        stopReason: await desk.session(params.sessionId).prompt(params.prompt),
      })),
    )
    .onRequest(
      'session/set_config_option',
      explaining(async ({ params }) => ({
        configOptions: await choose(params.sessionId, params.configId, String(params.value)),
      })),
    )
    .onRequest(
      'session/set_mode',
      explaining(({ params }) => choose(params.sessionId, 'mode', params.modeId).then(() => ({}))),
    )
    .onRequest(
      'session/set_model',
      SetModel,
      explaining(({ params }) => choose(params.sessionId, 'model', params.modelId).then(() => ({}))),
    )
    .onNotification('session/cancel', ({ params }) => desk.cancel(params.sessionId))
    .connect(stream);
  await connection.closed;
  const { reason } = connection.signal;
  if (reason instanceof acp.MessageTooLargeError) {
    throw new Problem('requestTooLarge', { limit: `${reason.maxMessageBytes / 2 ** 20} MB` });
  }
}

/** Editors show an error's message, and the SDK would replace ours by "Internal error". */
function explaining<Context, Result>(
  handle: (context: Context) => Promise<Result>,
): (context: Context) => Promise<Result> {
  return async (context) => {
    try {
      return await handle(context);
    } catch (error) {
      const report = reportOf(error);
      throw new acp.RequestError(ERROR_CODES[report.code] ?? INTERNAL_ERROR, report.message, report);
    }
  };
}
