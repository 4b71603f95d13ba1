import { z } from 'zod';
import { Id, ProjectPath } from '../domain/common.ts';
import {
  MAX_INPUT_LENGTH,
  OutputCursor,
  SCROLLBACK_LINES,
  Terminal,
  TerminalOutput,
  TerminalSize,
} from '../domain/terminal.ts';
import { method } from './method.ts';

const Reference = z.object({ terminalId: Id });
const Text = z.string().max(MAX_INPUT_LENGTH);

export const terminals = {
  list: method('view', 'GET /terminals', 'List the terminals, oldest first').output(z.array(Terminal)),

  create: method('operate', 'POST /terminals', 'Start a shell')
    .input(
      z.object({
        id: Id.optional().describe('Chosen by the caller, so that a repeated request starts nothing'),
        projectId: Id.optional().describe('Without one, it starts in the home folder'),
        folder: ProjectPath.default(''),
        run: Text.optional().describe('Typed into the shell, which stays when it ends'),
      }),
    )
    .output(Terminal),

  restart: method(
    'operate',
    'POST /terminals/{terminalId}/restart',
    'Give a terminal whose shell has ended a new one',
  ).input(Reference),

  close: method('operate', 'DELETE /terminals/{terminalId}', 'End a terminal and what runs in it').input(
    Reference,
  ),

  output: method('operate', 'POST /terminals/{terminalId}/output', 'Wait for the output after a cursor')
    .input(Reference.extend({ cursor: OutputCursor.optional() }))
    .output(TerminalOutput),

  write: method('operate', 'POST /terminals/{terminalId}/input', 'Send what a keyboard or mouse would').input(
    Reference.extend({ data: Text, binary: z.boolean().optional().describe('Each character is one byte') }),
  ),

  send: method(
    'operate',
    'POST /terminals/{terminalId}/text',
    'Type text. Several lines go as one paste',
  ).input(Reference.extend({ text: Text, enter: z.boolean().default(true) })),

  press: method('operate', 'POST /terminals/{terminalId}/keys', 'Press keys, by name').input(
    Reference.extend({ keys: z.array(z.string().max(20)).max(1000) }),
  ),

  resize: method('operate', 'PUT /terminals/{terminalId}/size', 'Set the size').input(
    Reference.extend(TerminalSize.shape),
  ),

  read: method('operate', 'GET /terminals/{terminalId}/text', 'Read the last lines, as plain text')
    .input(Reference.extend({ lines: z.int().min(1).max(SCROLLBACK_LINES).default(40) }))
    .output(
      z.object({
        text: z.string(),
        busy: z.boolean(),
        quietMs: z.number().describe('Since the last input or output'),
      }),
    ),

  locate: method(
    'view',
    'POST /terminals/{terminalId}/files',
    "Find the project's files that printed paths name",
  )
    .input(Reference.extend({ paths: z.array(z.string().max(4096)).max(100) }))
    .output(z.array(z.object({ projectId: Id, path: ProjectPath }).nullable())),
};
