import { z } from 'zod';
import { Id } from '../domain/common.ts';
import { Choices } from '../domain/message.ts';
import { Dismissal, FindingId, Review } from '../domain/review.ts';
import { FileReference } from './files.ts';
import { method } from './method.ts';

const OneFinding = FileReference.extend({ findingId: FindingId, check: z.string().max(100) });

export const reviews = {
  offline: method(
    'view',
    'GET /projects/{projectId}/review',
    "Check a document against the project's records, asking no service",
  )
    .input(FileReference)
    .output(Review),

  online: method(
    'operate',
    'POST /projects/{projectId}/review',
    'The same, and look up the works that it cites',
  )
    .input(FileReference)
    .output(Review),

  dismiss: method(
    'operate',
    'PUT /projects/{projectId}/review/dismissals/{findingId}',
    "Set a finding aside, with a reason. `path` is the review's",
  ).input(OneFinding.extend({ reason: Dismissal.shape.reason })),

  restore: method(
    'operate',
    'DELETE /projects/{projectId}/review/dismissals/{findingId}',
    'Withdraw a dismissal',
  ).input(OneFinding),

  askOpinion: method(
    'operate',
    'POST /projects/{projectId}/review/opinions',
    'Have the reviewer Specialist read it, in a new conversation that can change nothing',
  )
    .input(FileReference.extend(Choices.pick({ agent: true, model: true }).shape))
    .output(z.object({ sessionId: Id, turnId: Id })),
};
