import path from 'node:path';
import { Problem } from '../../shared/problems/problem.ts';
import { api } from '../gateway/api.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { expandHome } from '../platform/paths.ts';
import { workingFolderOf } from '../platform/process-facts.ts';
import { recordedPath } from '../provenance/recorded-path.ts';
import { pressKeys, typeText } from './typing.ts';

export const terminalHandlers = api.terminals.router({
  list: api.terminals.list.handler(({ context }) => context.terminals.list()),

  create: api.terminals.create.handler(({ context, input }) => context.terminals.create(input)),

  restart: api.terminals.restart.handler(({ context, input }) => context.terminals.restart(input.terminalId)),

  close: api.terminals.close.handler(({ context, input }) => context.terminals.close(input.terminalId)),

  output: api.terminals.output.handler(({ context, input: { terminalId: id, cursor } }) =>
    context.terminals.call('output', { id, cursor }),
  ),

  write: api.terminals.write.handler(({ context, input: { terminalId: id, ...input } }) =>
    context.terminals.call('write', { id, ...input }),
  ),

  resize: api.terminals.resize.handler(({ context, input: { terminalId: id, ...size } }) =>
    context.terminals.call('resize', { id, ...size }),
  ),

  send: api.terminals.send.handler(({ context, input: { terminalId, text, enter } }) =>
    typeText(context.terminals, terminalId, text, enter),
  ),

  press: api.terminals.press.handler(({ context, input: { terminalId, keys } }) =>
    pressKeys(context.terminals, terminalId, keys),
  ),

  read: api.terminals.read.handler(async ({ context, input: { terminalId: id, lines } }) => {
    const { terminal, status } = await context.terminals.look(id);
    return {
      text: await context.terminals.call('text', { id, lines }),
      busy: terminal.busy,
      quietMs: status.quietMs,
    };
  }),

  locate: api.terminals.locate.handler(async ({ context: { terminals, projects }, input }) => {
    const terminal = (await terminals.list()).find(({ id }) => id === input.terminalId);
    const status = (await terminals.statuses()).get(input.terminalId);
    if (!terminal) throw new Problem('terminalUnknown');
    const folders = [status && (await workingFolderOf(status.pid)), terminal.directory].filter(
      (folder) => folder !== undefined,
    );
    return input.paths.map((printed) => {
      const file = folders
        .map((folder) => path.resolve(folder, expandHome(printed)))
        .find((candidate) => statIfReachable(candidate)?.isFile());
      const found = projects.ids().flatMap((projectId) => {
        const inside = file && recordedPath(projects.pathOf(projectId), file);
        return inside ? [{ projectId, path: inside }] : [];
      });
      return found.find(({ projectId }) => projectId === terminal.projectId) ?? found[0] ?? null;
    });
  }),
});
