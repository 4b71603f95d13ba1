import type { Session } from '../../shared/domain/session.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { ModelService } from '../models/model-service.ts';

export interface Choices {
  model?: string;
  effort?: string | null;
}

type Chosen = Pick<Session, 'model' | 'effort'>;

/** Applies a change of model or effort, refusing one that is not on offer. An effort lapses with its model. */
export async function checkChoices(models: ModelService, current: Chosen, change: Choices): Promise<Chosen> {
  const chosen = {
    model: change.model ?? current.model,
    effort: change.effort === undefined ? current.effort : change.effort,
  };
  if (!change.model && !change.effort) return chosen;
  const { id, efforts } = await models.resolve(chosen.model);
  if (chosen.effort === null || efforts.includes(chosen.effort)) return chosen;
  if (!change.effort || change.effort === 'default') return { ...chosen, effort: null };
  throw new Problem('effortUnknown', {
    model: id,
    effort: change.effort,
    known: [...efforts, 'default'].join(', '),
  });
}
