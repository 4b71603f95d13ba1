import { z } from 'zod';
import { Id } from '../domain/common.ts';
import { method } from './method.ts';

export const Control = z.object({
  owner: Id.describe('A session, or the project of an outside client'),
  apps: z.array(z.string()).describe('Those that it may use'),
});
export type Control = z.infer<typeof Control>;

export const computer = {
  list: method('view', 'GET /computer', 'List the agents that are using the desktop').output(
    z.array(Control),
  ),

  stop: method('operate', 'POST /computer/stop', 'Stop them all, with their turns').output(
    z.object({ stopped: z.int() }),
  ),

  check: method('administer', 'POST /computer/check', "Try the system's accessibility service").output(
    z.object({ apps: z.int().describe('How many can be seen') }),
  ),
};
