import type { Decision } from '../../shared/domain/session-event.ts';
import type { Approval } from '../../shared/domain/session.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { ChangeFeed } from '../host/change-feed.ts';

interface Waiting {
  approval: Approval;
  settle: (decision: Decision | undefined) => void;
}

const ANSWERS_REMEMBERED = 100;

/** The requests that wait for a person. They never time out, and never outlive their turn. */
export class ApprovalQueue {
  readonly #waiting = new Map<string, Waiting>();
  readonly #changes: ChangeFeed;
  /** So that a client can repeat an answer whose reply it missed. */
  #recentAnswers: string[] = [];

  constructor(changes: ChangeFeed) {
    this.#changes = changes;
  }

  list(sessionId?: string): Approval[] {
    const all = [...this.#waiting.values()].map(({ approval }) => approval);
    return sessionId ? all.filter((approval) => approval.sessionId === sessionId) : all;
  }

  /** Resolves to undefined if the signal aborts first. */
  wait(approval: Approval, signal: AbortSignal): Promise<Decision | undefined> {
    return new Promise((resolve) => {
      const withdraw = (): void => settle(undefined);
      const settle = (decision: Decision | undefined): void => {
        signal.removeEventListener('abort', withdraw);
        this.#waiting.delete(approval.id);
        this.#announce();
        resolve(decision);
      };
      this.#waiting.set(approval.id, { approval, settle });
      signal.addEventListener('abort', withdraw);
      if (signal.aborted) withdraw();
      this.#announce();
    });
  }

  answer(id: string, decision: Decision): void {
    const answer = `${id} ${decision}`;
    if (this.#recentAnswers.includes(answer)) return;
    const waiting = this.#waiting.get(id);
    if (!waiting) throw new Problem('approvalGone', { id });
    const { decisions } = waiting.approval;
    if (!decisions.includes(decision)) {
      throw new Problem('decisionNotOffered', { decision, offered: decisions.join(', ') });
    }
    this.#recentAnswers = [...this.#recentAnswers.slice(-ANSWERS_REMEMBERED), answer];
    waiting.settle(decision);
  }

  #announce(): void {
    this.#changes.announce('approvals');
    this.#changes.announce('sessions');
  }
}
