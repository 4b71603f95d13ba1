import { z } from 'zod';
import { Id, Timestamp } from './common.ts';

export const SCROLLBACK_LINES = 10_000;
export const MAX_TERMINALS = 200;
export const MAX_INPUT_LENGTH = 1_000_000;
export const MAX_COLUMNS = 1000;
export const MAX_ROWS = 500;

export const TerminalSize = z.object({
  cols: z.int().min(2).max(MAX_COLUMNS),
  rows: z.int().min(1).max(MAX_ROWS),
});
export type TerminalSize = z.infer<typeof TerminalSize>;

export const Terminal = z.object({
  id: Id,
  projectId: Id.nullable(),
  /** Where it started. */
  directory: z.string(),
  createdAt: Timestamp,
  /** A `stopped` one lost its shell, as in a reboot. It gets a new one when it is next used. */
  state: z.enum(['running', 'exited', 'stopped']),
  exitCode: z.int().nullable(),
  /** The program in the foreground. */
  program: z.string(),
  /** That program is not the shell. */
  busy: z.boolean(),
  /** When it got a new shell because its last one was lost. */
  revivedAt: Timestamp.nullable(),
});
export type Terminal = z.infer<typeof Terminal>;

/** How far a viewer has read. Send it back as it came. */
export const OutputCursor = z.object({
  /** Differs for each shell that the terminal has had. */
  life: z.string().max(100),
  seq: z.int(),
  /** The viewer has the screen, but not the lines above it. */
  partial: z.boolean(),
});
export type OutputCursor = z.infer<typeof OutputCursor>;

export const TerminalOutput = TerminalSize.extend({
  /** To be written to a terminal emulator of this size. */
  data: z.string(),
  /** It replaces all that came before. */
  snapshot: z.boolean(),
  cursor: OutputCursor,
});
export type TerminalOutput = z.infer<typeof TerminalOutput>;

export const KEY_NAMES = [
  'up',
  'down',
  'left',
  'right',
  'enter',
  'esc',
  'tab',
  'shift-tab',
  'space',
  'backspace',
] as const;
