import { z } from 'zod';
import { Id } from './common.ts';

/** The agent behind a message that no person wrote. Only the host fills this in. */
export const Sender = z.object({
  sessionId: Id,
  title: z.string(),
  /** Its Specialist's name, or else its agent's. */
  name: z.string(),
  /** The turn, begun by a person, from which this message follows. */
  origin: Id,
  /** How many agents' messages lead from that turn to this one, this one too. */
  hops: z.int(),
  /** The message is the host's own: this job, which the session submitted, has ended. */
  job: Id.optional(),
});
export type Sender = z.infer<typeof Sender>;
