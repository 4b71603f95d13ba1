import type { Actor } from '../../shared/domain/run.ts';
import type { Services } from '../host/services.ts';
import type { Dispatch } from '../replay/remote-steps.ts';

/** For a replay that runs in the host. */
export function dispatchIn(services: Services, projectId: string, actor: Actor | null): Dispatch {
  return async (repetition, signal) => {
    const { repeatOnMachine } = await import('./repeating.ts');
    return repeatOnMachine(services, { ...repetition, projectId }, { mayAsk: true, actor, signal });
  };
}
