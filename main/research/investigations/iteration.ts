import type { Iteration } from '../../../shared/domain/investigation.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import { readSettings } from '../../settings/settings-store.ts';
import { clipped } from '../wording.ts';
import type { Conversation, Reply } from './conversation.ts';
import { digestOf } from './digest.ts';
import { type Dossier, type Stored, withRemarks } from './dossier.ts';
import { knowledgeOf, withResearch } from './knowledge.ts';
import { iterationPrompt, SUMMARY_REMINDER } from './prompts.ts';
import { secondsLeft } from './stopping.ts';

const MAX_INTERRUPTIONS = 3;
const LAST_WORDS = 1500;
const HEADLINE_LENGTH = 160;

/** The digest, after which all feedback counts as heard. */
export async function briefing(dossier: Dossier): Promise<{ stored: Stored; digest: string }> {
  const knowledge = await withResearch(dossier, (research) => knowledgeOf(research, dossier.investigationId));
  const stored = dossier.read();
  const digest = digestOf(stored, knowledge);
  takeFeedback(dossier);
  return { stored, digest };
}

/** What the agent has not heard yet. */
export function takeFeedback(dossier: Dossier): string[] {
  const unheard = dossier.read().feedback.filter(({ isHeard }) => !isHeard);
  if (unheard.length > 0) {
    dossier.update(({ feedback }) => {
      for (const each of feedback) each.isHeard = true;
    });
  }
  return unheard.map(({ text }) => text);
}

/** Opens the next iteration, or takes up the one that did not finish. */
export function beginIteration(dossier: Dossier): number {
  const { iterations } = dossier.update((stored) => {
    const last = stored.iterations.at(-1);
    stored.state = 'running';
    if (!last || last.state === 'done') {
      return void stored.iterations.push(newIteration(stored.iterations.length + 1));
    }
    if (last.state === 'running') last.interruptions += 1;
    last.state = 'running';
    last.endedAt = null;
  });
  const [number, count] = [iterations.length, iterations.at(-1)?.interruptions ?? 0];
  if (count >= MAX_INTERRUPTIONS) throw new Problem('iterationKeepsDying', { count, number });
  return number;
}

function newIteration(number: number): Iteration {
  return {
    number,
    state: 'running',
    headline: '',
    summary: '',
    isSummarised: false,
    isAnswered: false,
    madeProgress: false,
    turns: [],
    interruptions: 0,
    refusals: [],
    notices: [],
    startedAt: new Date().toISOString(),
    endedAt: null,
  };
}

export async function carryOut(
  dossier: Dossier,
  conversation: Conversation,
  isFresh: boolean,
): Promise<void> {
  const { stored, digest } = await briefing(dossier);
  const prompt = iterationPrompt(stored, digest, readSettings(dossier.services.stateDir), isFresh);
  const replies: Reply[] = [await conversation.say(prompt, { seconds: secondsLeft(stored) })];
  const soFar = dossier.read();
  if (!soFar.iterations.at(-1)?.isSummarised && !conversation.isOutOfMoney && secondsLeft(soFar) > 0) {
    const causes = replies.flatMap(({ notices }) => notices.map(({ message }) => message));
    replies.push(
      await conversation.say([...causes, SUMMARY_REMINDER].join('\n\n'), { seconds: secondsLeft(soFar) }),
    );
  }
  dossier.updateIteration((iteration, whole) => {
    iteration.notices = withRemarks(iteration.notices, ...replies.flatMap(({ notices }) => notices));
    iteration.state = 'done';
    iteration.endedAt = new Date().toISOString();
    whole.status = '';
    if (iteration.isSummarised) return;
    const lastWords = replies.map(({ answer }) => answer).find(Boolean) ?? '';
    iteration.headline = clipped(lastWords.split('\n', 1)[0] ?? '', HEADLINE_LENGTH);
    iteration.summary = clipped(lastWords, LAST_WORDS);
    iteration.notices.push(new Problem('iterationNotSummarised').report);
  });
}
