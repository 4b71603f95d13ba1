import type { Investigation, StopReason } from '../../../shared/domain/investigation.ts';
import { Problem } from '../../../shared/problems/problem.ts';
import type { Services } from '../../host/services.ts';
import { readSettings } from '../../settings/settings-store.ts';

export type Budget = Extract<StopReason, 'budget' | 'dailyBudget' | 'providerBudget'>;

type Spender = Pick<Investigation, 'budget' | 'spent' | 'provider'>;

/** The first budget that is spent, or that has less left than what is about to be. */
export function exhaustedBudget(
  { stateDir, investigations }: Pick<Services, 'stateDir' | 'investigations'>,
  { budget, spent, provider }: Spender,
  expected = 0,
): Budget | undefined {
  const { investigationDailyBudget, investigationProviderBudgets } = readSettings(stateDir);
  const today = investigations.docket.spentToday();
  const providers = Object.entries(investigationProviderBudgets);
  const own = providers.find(([name]) => name.toLowerCase() === provider.toLowerCase())?.[1];
  const accounts: [Budget, number | null | undefined, number][] = [
    ['budget', budget, spent ?? 0],
    ['dailyBudget', investigationDailyBudget, today.values().reduce((sum, each) => sum + each, 0)],
    ['providerBudget', own, today.get(provider) ?? 0],
  ];
  return accounts.find(([, limit, used]) => limit && (used >= limit || used + expected > limit))?.[0];
}

/** For work that has not begun, and is better put off than reported on. */
export function refuseIfDayIsSpent(services: Services, { provider }: Pick<Spender, 'provider'>): void {
  const budget = exhaustedBudget(services, { provider, budget: null, spent: null });
  if (budget === 'dailyBudget') throw new Problem('dailyBudgetSpent');
  if (budget === 'providerBudget') throw new Problem('providerBudgetSpent', { provider });
}
