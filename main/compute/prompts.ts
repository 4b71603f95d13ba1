import { addAbortListener } from 'node:events';
import { newId } from '../../shared/domain/common.ts';
import type { SignInPrompt } from '../../shared/domain/machine.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { Ask } from './ssh/askpass.ts';

/** OpenSSH puts `(user@host)` before whatever a server asks, so no server can pose as this question. */
const HOST_KEY = /^(The authenticity of host|Warning: the .* host key|Please type 'yes')/;

/** What `ssh` is asking. No agent's token reaches these, and an answer is passed on and forgotten. */
export class Prompts {
  readonly #waiting = new Map<string, { prompt: SignInPrompt; settle: (answer: string | null) => void }>();
  readonly #changes: ChangeFeed;

  constructor(changes: ChangeFeed) {
    this.#changes = changes;
  }

  list(): SignInPrompt[] {
    return [...this.#waiting.values()].map(({ prompt }) => prompt);
  }

  askerFor(machine: string): Ask {
    return async (text, withdrawn) => {
      const prompt: SignInPrompt = {
        id: newId('ask'),
        machine,
        text,
        kind: HOST_KEY.test(text) ? 'hostKey' : 'secret',
      };
      const { promise, resolve: settle } = Promise.withResolvers<string | null>();
      using _withdrawing = addAbortListener(withdrawn, () => settle(null));
      this.#waiting.set(prompt.id, { prompt, settle });
      this.#changes.announce('machines');
      const answer = await promise;
      this.#waiting.delete(prompt.id);
      this.#changes.announce('machines');
      return answer;
    };
  }

  answer(id: string, answer: string | null): void {
    const waiting = this.#waiting.get(id);
    if (!waiting) throw new Problem('signInPromptGone');
    waiting.settle(answer);
  }
}
