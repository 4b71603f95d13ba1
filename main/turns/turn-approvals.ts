import path from 'node:path';
import type { Skill } from '../../shared/domain/agent.ts';
import type { Answers, Question } from '../../shared/domain/question.ts';
import type {
  ApprovalOutcome,
  ApprovalRequest,
  Decision,
  TurnEvent,
} from '../../shared/domain/session-event.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Petition } from '../acp/translator.ts';
import { permitsFor } from '../approvals/permits.ts';
import type { ApprovalQueue, QuestionQueue } from '../approvals/queues.ts';
import type { RuleBook } from '../approvals/rule-book.ts';
import type { Mask } from '../models/secret-mask.ts';
import { pathWithin } from '../platform/paths.ts';
import { realPath } from '../provenance/recorded-path.ts';
import { readSettings } from '../settings/settings-store.ts';
import type { TurnLimits } from './turn-limits.ts';

export interface ApprovalServices {
  stateDir: string;
  approvals: ApprovalQueue;
  questions: QuestionQueue;
  rules: RuleBook;
}

/** The person's turn, still under way, from which an agent's message led here. What needs them is put there too. */
export interface Origin {
  sessionId: string;
  emit: (event: TurnEvent) => void;
}

interface Setup {
  sessionId: string;
  projectId: string;
  root: string;
  skills: Skill[];
  limits: TurnLimits;
  mask: Mask;
  stop: AbortSignal;
  emit: (event: TurnEvent) => void;
  origin: Origin | undefined;
}

/** Decides a turn's requests: by its limits, then by the setting and the saved rules, and last by asking a person. */
export class TurnApprovals {
  readonly #services: ApprovalServices;
  readonly #setup: Setup;

  constructor(services: ApprovalServices, setup: Setup) {
    this.#services = services;
    this.#setup = setup;
  }

  async decide(petition: Petition, signal: AbortSignal): Promise<Decision | undefined> {
    const { root, mask, emit } = this.#setup;
    if (readsOnlySkills(petition, this.#setup.skills)) return 'once';
    const wanted = petition.request.decisions.includes('always') ? permitsFor(root, petition) : [];
    // A rule is stored as it stands, so none is offered for a command that holds a key.
    const permits = JSON.stringify(mask(wanted)) === JSON.stringify(wanted) ? wanted : [];
    const decisions: Decision[] = permits.length > 0 ? ['once', 'always', 'deny'] : ['once', 'deny'];
    const request = { ...petition.request, permits, decisions };

    emit({ type: 'approval_requested', request });
    const outcome = this.#settle({ ...petition, request }) ?? (await this.#askPerson(request, signal));
    emit({ type: 'approval_settled', id: request.id, outcome });
    if (outcome === 'cancelled' || outcome === 'expired') return undefined;
    return outcome === 'deny' || outcome === 'refused' ? 'deny' : 'once';
  }

  async question(question: Question, signal: AbortSignal): Promise<Answers | null | undefined> {
    const { sessionId, mask, origin, limits } = this.#setup;
    if (limits.restraints) return null;
    const emit = (event: TurnEvent): void => {
      this.#setup.emit(event);
      origin?.emit(event);
    };
    emit({ type: 'question_asked', question });
    const answers = await this.#services.questions.wait(
      { ...mask(question), sessionId },
      signal,
      origin?.sessionId,
    );
    emit({ type: 'question_settled', id: question.id, answers: answers ?? null });
    return answers;
  }

  #settle(petition: Petition): ApprovalOutcome | undefined {
    const { stateDir, rules } = this.#services;
    const verdict = this.#setup.limits.judge(petition);
    if (verdict instanceof Problem) {
      this.#setup.emit({ type: 'notice', problem: verdict.report });
      return 'refused';
    }
    if (verdict) return verdict;
    if (readSettings(stateDir).approval === 'full') return 'full';
    if (rules.allows(this.#setup.projectId, petition.request.permits ?? [])) return 'rule';
    if (!this.#setup.limits.restraints) return undefined;
    this.#setup.emit({
      type: 'notice',
      problem: new Problem('nobodyToAsk', { title: petition.request.title }).report,
    });
    return 'refused';
  }

  async #askPerson(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalOutcome> {
    const { sessionId, projectId, mask, stop, origin } = this.#setup;
    origin?.emit({ type: 'approval_requested', request: { ...request, callId: '', fromSubagent: true } });
    const decision = await this.#services.approvals.wait(
      { ...mask(request), sessionId },
      signal,
      origin?.sessionId,
    );
    if (decision === 'always') this.#services.rules.add(projectId, request.permits ?? []);
    const outcome = decision ?? (stop.aborted ? 'cancelled' : 'expired');
    origin?.emit({ type: 'approval_settled', id: request.id, outcome });
    return outcome;
  }
}

/** Skills lie outside the project, but the agent has been told to read them. */
function readsOnlySkills({ callKind, paths }: Petition, skills: Skill[]): boolean {
  const isSkill = (file: string): boolean =>
    skills.some((skill) => pathWithin(path.dirname(skill.file), realPath(file)) !== undefined);
  return callKind === 'read' && paths.length > 0 && paths.every(isSkill);
}
