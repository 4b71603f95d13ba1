import { Problem, reportOf } from '../../../shared/problems/problem.ts';
import { readSettings } from '../../settings/settings-store.ts';
import { clipped } from '../wording.ts';
import { refuseIfDayIsSpent } from './budgets.ts';
import { Conversation } from './conversation.ts';
import { refuseChangedData, surveyData } from './data.ts';
import type { Dossier } from './dossier.ts';
import { beginIteration, carryOut, takeFeedback } from './iteration.ts';
import { PLAN_REMINDER, planPrompt } from './prompts.ts';
import { limitReached, reasonToStop } from './stopping.ts';

const ITERATIONS_IN_A_CONTEXT = 3;
const MAX_PLAN_LENGTH = 20_000;

/** Takes an investigation as far as it can go: to a plan, or to its end. `signal` leaves it ready to be resumed. */
export async function advance(dossier: Dossier, signal: AbortSignal): Promise<void> {
  try {
    const { plan, confirmed, iterations } = dossier.read();
    if (iterations.length === 0) refuseIfDayIsSpent(dossier.services, dossier.read());
    if (plan === null || !confirmed) return await makePlan(dossier, signal);
    await iterate(dossier, signal);
    await (await import('./reporting.ts')).writeReport(dossier, signal);
  } catch (error) {
    if (!signal.aborted && !(error instanceof Problem)) {
      dossier.services.logger.error({ err: error }, 'an investigation failed');
    }
    dossier.update((stored) => {
      const last = stored.iterations.at(-1);
      if (last?.state === 'running') {
        last.state = signal.aborted ? 'stopped' : 'failed';
        last.endedAt = new Date().toISOString();
      }
      Object.assign(stored, { status: '', currentTurn: null });
      if (!signal.aborted) Object.assign(stored, { state: 'failed', problem: reportOf(error) });
    });
  }
}

async function makePlan(dossier: Dossier, signal: AbortSignal): Promise<void> {
  dossier.update({ state: 'running' });
  const prompt = planPrompt(dossier.update(await surveyData(dossier, signal)));
  takeFeedback(dossier);
  using conversation = await Conversation.open(dossier, 'Plan', signal);
  const ask = async (text: string): Promise<string> =>
    (await conversation.say(text, { hasNoTools: true })).answer;
  const plan = (await ask(prompt)) || (!conversation.isOutOfMoney && (await ask(PLAN_REMINDER)));
  if (!plan) throw new Problem('modelSilent');
  dossier.update((stored) => {
    const isOutdated = stored.feedback.some(({ isHeard }) => !isHeard);
    stored.plan = clipped(plan, MAX_PLAN_LENGTH);
    stored.state = stored.confirmed || isOutdated ? 'queued' : 'awaiting_feedback';
  });
}

async function iterate(dossier: Dossier, signal: AbortSignal): Promise<void> {
  let context: { conversation: Conversation; first: number } | undefined;
  using _last = { [Symbol.dispose]: () => context?.conversation[Symbol.dispose]() };
  while (await goesOn(dossier, signal)) {
    const number = beginIteration(dossier);
    if (!context?.conversation.isUsable || number - context.first >= ITERATIONS_IN_A_CONTEXT) {
      context?.conversation[Symbol.dispose]();
      context = {
        conversation: await Conversation.open(dossier, `From iteration ${number}`, signal),
        first: number,
      };
    }
    await carryOut(dossier, context.conversation, context.first === number);
    offerPause(dossier);
  }
}

async function goesOn(dossier: Dossier, signal: AbortSignal): Promise<boolean> {
  await waitForFeedback(dossier, signal);
  if (!dossier.read().isFinishing) await refuseChangedData(dossier);
  const stored = dossier.read();
  const stopReason = stored.stopReason ?? reasonToStop(dossier.services, stored);
  if (!stopReason) return true;
  dossier.update((stopping) => {
    const last = stopping.iterations.at(-1);
    if (last?.state === 'running') last.state = 'stopped';
    Object.assign(stopping, { stopReason, state: 'writing_report' });
  });
  return false;
}

function offerPause(dossier: Dossier): void {
  const { services } = dossier;
  const stored = dossier.read();
  const hasFeedback = stored.feedback.some(({ isHeard }) => !isHeard);
  if (stored.mode !== 'coinvestigate' || hasFeedback || limitReached(services, stored)) return;
  const { investigationFeedbackSeconds } = readSettings(services.stateDir);
  dossier.update({ continuesAt: new Date(Date.now() + investigationFeedbackSeconds * 1000).toISOString() });
}

/** A person ends the pause by clearing `continuesAt`. */
async function waitForFeedback(dossier: Dossier, signal: AbortSignal): Promise<void> {
  if (dossier.read().continuesAt === null) return;
  const { replies } = dossier.services.investigations;
  const msLeft = (): number => Date.parse(dossier.read().continuesAt ?? '') - Date.now();
  dossier.update({ state: 'awaiting_feedback' });
  for (let left = msLeft(); left > 0; left = msLeft()) {
    using _timer = setTimeout(() => replies.fire(), left);
    await replies.next(signal);
    signal.throwIfAborted();
  }
  dossier.update({ state: 'running', continuesAt: null });
}
