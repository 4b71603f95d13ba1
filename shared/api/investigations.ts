import { z } from 'zod';
import { Id } from '../domain/common.ts';
import {
  Commission,
  Investigation,
  InvestigationSummary,
  InvestigationView,
  IterationWork,
  MAX_FEEDBACK_LENGTH,
} from '../domain/investigation.ts';
import { Session } from '../domain/session.ts';
import { method } from './method.ts';

const Reference = z.object({ projectId: Id, investigationId: Id });
const ALL = '/projects/{projectId}/investigations';
const ONE = `${ALL}/{investigationId}` as const;

export const investigations = {
  list: method('view', `GET ${ALL}`, "List a project's investigations, newest first")
    .input(z.object({ projectId: Id }))
    .output(z.array(InvestigationSummary)),

  start: method('operate', `POST ${ALL}`, 'Have an agent plan an investigation, and then carry it out')
    .input(
      Commission.extend({
        projectId: Id,
        id: Id.optional().describe('Choose the id, so that a retry starts no second investigation'),
      }),
    )
    .output(Investigation),

  get: method('view', `GET ${ONE}`, 'Read its state, iterations, hypotheses, findings and tests')
    .input(Reference)
    .output(InvestigationView),

  work: method('view', `GET ${ONE}/iterations/{number}`, 'Read what one iteration ran and searched for')
    .input(Reference.extend({ number: z.int().min(1) }))
    .output(IterationWork),

  steer: method(
    'operate',
    `POST ${ONE}/feedback`,
    'Give feedback. It ends a pause, and has a waiting plan revised',
  )
    .input(
      Reference.extend({ text: z.string().trim().min(1, 'the feedback is empty').max(MAX_FEEDBACK_LENGTH) }),
    )
    .output(Investigation),

  proceed: method('operate', `POST ${ONE}/continue`, 'Confirm the plan, or end a pause without feedback')
    .input(Reference)
    .output(Investigation),

  finish: method('operate', `POST ${ONE}/finish`, 'Begin no further iteration, and write the report')
    .input(Reference)
    .output(Investigation),

  cancel: method('operate', `POST ${ONE}/cancel`, 'Stop at once. What it recorded is kept')
    .input(Reference)
    .output(Investigation),

  retry: method('operate', `POST ${ONE}/retry`, 'Go on from where it failed or was cancelled')
    .input(Reference)
    .output(Investigation),

  followUp: method('operate', `POST ${ONE}/follow-up`, 'Start a conversation that knows what it found')
    .input(Reference)
    .output(Session),
};
