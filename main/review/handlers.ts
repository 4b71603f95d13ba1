import { userInfo } from 'node:os';
import { PLAN_MODE } from '../../shared/domain/agent.ts';
import { Message } from '../../shared/domain/message.ts';
import { accountOf } from '../access/caller.ts';
import { api, type CallContext } from '../gateway/api.ts';
import { deleteSession } from '../history/housekeeping.ts';
import { recordDismissal } from './findings.ts';
import { opinionPrompt } from './opinion.ts';

interface Answer {
  projectId: string;
  path: string;
  findingId: string;
  check: string;
}

async function answer(
  { provenance, changes, caller }: CallContext,
  { projectId, path, findingId, check }: Answer,
  reason: string | null,
): Promise<void> {
  const by = accountOf(caller)?.name ?? (caller.role === 'owner' ? userInfo().username : 'remote access');
  await provenance.inProject(projectId, (records) =>
    recordDismissal(records, path, { id: findingId, check }, { reason, by }),
  );
  changes.announce('provenance', projectId);
}

export const reviewHandlers = api.reviews.router({
  offline: api.reviews.offline.handler(({ context: { reviews, projects }, input, signal }) =>
    reviews.of(projects.rootOf(input.projectId), { path: input.path, offline: true, signal }),
  ),

  online: api.reviews.online.handler(({ context: { reviews, projects }, input, signal }) =>
    reviews.of(projects.rootOf(input.projectId), { path: input.path, signal }),
  ),

  dismiss: api.reviews.dismiss.handler(({ context, input }) => answer(context, input, input.reason)),

  restore: api.reviews.restore.handler(({ context, input }) => answer(context, input, null)),

  askOpinion: api.reviews.askOpinion.handler(
    async ({ context, input: { projectId, path, ...choices }, signal }) => {
      const { reviews, projects, sessions, turns } = context;
      const review = await reviews.of(projects.rootOf(projectId), { path, offline: true, signal });
      const title = `Second opinion on ${review.path}`.slice(0, 200);
      const { id: sessionId } = await sessions.create({
        ...choices,
        projectId,
        title,
        specialist: 'reviewer',
        mode: PLAN_MODE,
        lastAgent: true,
      });
      try {
        return {
          sessionId,
          turnId: await turns.send({ ...Message.parse({ text: opinionPrompt(review) }), sessionId }),
        };
      } catch (error) {
        await deleteSession(context, { sessionId });
        throw error;
      }
    },
  ),
});
