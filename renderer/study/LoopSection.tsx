import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Loop, LoopIteration } from '../../shared/domain/loop.ts';
import { queries } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Section } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Disclosure, ShortList } from '../ui/Facts.tsx';
import { ErrorNote, Sentence } from '../ui/Note.tsx';
import { Badge } from '../ui/Status.tsx';
import { Detail, Entry, RunLink } from './parts.tsx';
import styles from './Study.module.css';

export function LoopSection({ projectId, loop }: { projectId: string; loop: Loop }): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  const stop = useMutation(queries.study.stopLoop.mutationOptions());
  const { objective, state, iteration, maxIterations, stalls, stallLimit, spent, budget, next } = loop;
  const begun = loop.iterations.filter(({ plan }) => plan).reverse();
  return (
    <Section title={t('study.loop.title')}>
      <Entry
        title={objective}
        badge={<Badge tone={state === 'succeeded' ? 'good' : 'neutral'}>{t(`study.loop.${state}`)}</Badge>}
      >
        <Detail>
          {t('study.loop.standing', { iteration, maxIterations, stalls, stallLimit })}
          {budget !== undefined && ` · ${t('study.loop.spent', { spent, budget })}`}
        </Detail>
        {state === 'running' && (
          <Detail>
            <Sentence text={next} /> {loop.phase === 'plan' && begun[0]?.decision?.nextAction}
          </Detail>
        )}
      </Entry>
      <ShortList items={begun}>
        {(each) => (
          <Disclosure
            key={each.number}
            startsOpen={each === begun[0]}
            label={t('study.loop.iteration', {
              number: each.number,
              progress: Math.round(each.progress * 100),
            })}
          >
            <Iteration projectId={projectId} loop={loop} iteration={each} />
          </Disclosure>
        )}
      </ShortList>
      {canOperate && state === 'running' && (
        <ButtonRow>
          <Button busy={stop.isPending} onClick={() => stop.mutate({ projectId })}>
            {t('study.loop.stop')}
          </Button>
        </ButtonRow>
      )}
      <ErrorNote error={stop.error} />
    </Section>
  );
}

function Iteration({
  projectId,
  loop,
  iteration,
}: {
  projectId: string;
  loop: Loop;
  iteration: LoopIteration;
}): ReactNode {
  const { t } = useTranslation();
  const { plan, traces, verdicts, decision } = iteration;
  return (
    <div className={styles.nested}>
      <Entry title={plan?.action}>
        {[...traces.map(({ summary }) => summary), decision?.reason].map(
          (text, index) => text && <Detail key={index}>{text}</Detail>,
        )}
      </Entry>
      {loop.gates.map(({ name, check, target }) => {
        const verdict = verdicts.find(({ gate }) => gate === name);
        const judged = verdict?.passed ? (['good', 'passed'] as const) : (['danger', 'failed'] as const);
        const [tone, outcome] = verdict ? judged : (['neutral', 'unevaluated'] as const);
        return (
          <Entry key={name} title={name} badge={<Badge tone={tone}>{t(`study.loop.${outcome}`)}</Badge>}>
            <Detail>
              {t(`study.loop.checks.${check}`)} {check === 'reported' ? target : <code>{target}</code>}{' '}
              <RunLink projectId={projectId} run={verdict?.run} />
            </Detail>
            {verdict && (!verdict.passed || check === 'reported') && (
              <pre className={styles.evidence}>{verdict.evidence}</pre>
            )}
          </Entry>
        );
      })}
    </div>
  );
}
