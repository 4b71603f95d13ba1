import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import type { TFunction } from 'i18next';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { newId } from '../../shared/domain/common.ts';
import { describeSoftware } from '../../shared/domain/environment.ts';
import type { PlannedStep, ReplayPlan } from '../../shared/domain/replay.ts';
import { DEFAULT_TOLERANCE } from '../../shared/domain/reproduction.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import { PlanFacts } from '../compute/PlanFacts.tsx';
import { nameOf } from '../files/file-target.ts';
import { queries, queryClient } from '../host/queries.ts';
import { openReplay } from '../panes/open.ts';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Quiet, ShortList } from '../ui/Facts.tsx';
import { CheckField, SelectField } from '../ui/Field.tsx';
import { formatNames } from '../ui/format.ts';
import { Note, ProblemNotes } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { describeCauses, type Wish } from './replays.ts';
import { Step, Steps } from './Steps.tsx';
import { describeTolerance, TOLERANCES } from './tolerance.ts';

interface Choices {
  network: boolean;
  freshEnvironment: boolean;
  tolerance: number;
}

/** Shows what would run, and starts exactly that. The plan does not change while it is being read. */
export function PlanDialog({ wish, onClose }: { wish: Wish; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const { projectId, kind } = wish;
  const [id] = useState(() => newId('replay'));
  const [choices, setChoices] = useState<Choices>({
    network: false,
    freshEnvironment: false,
    tolerance: DEFAULT_TOLERANCE,
  });
  const planned = useQuery(
    queries.replays.plan.queryOptions({
      input: { ...wish, freshEnvironment: choices.freshEnvironment },
      gcTime: 0,
      staleTime: 'static',
      placeholderData: keepPreviousData,
    }),
  );
  const start = useMutation(
    queries.replays.start.mutationOptions({
      async onSuccess() {
        await queryClient.invalidateQueries({ queryKey: queries.replays.list.key() });
        onClose();
        openReplay(projectId, wish);
      },
      onError: (error) => reportOf(error).code === 'planChanged' && planned.refetch(),
    }),
  );
  const plan = planned.data;
  const isEnvironmentGone = planned.error && reportOf(planned.error).code === 'environmentGone';
  const runnable = plan && plan.steps.length > 0 && plan.obstacles.length === 0;

  return (
    <Dialog title={titleOf(wish, t)} onClose={onClose}>
      <Stack>
        {plan ? <Plan plan={plan} /> : <Pending query={planned} />}
        {kind === 'reproduce' && (runnable || choices.freshEnvironment || isEnvironmentGone) && (
          <Options plan={plan} choices={choices} onChange={setChoices} />
        )}
      </Stack>
      <DialogActions error={start.error}>
        {runnable && (
          <Button
            variant="primary"
            icon={Play}
            busy={start.isPending}
            disabled={planned.isPlaceholderData}
            onClick={() =>
              start.mutate({ ...wish, ...choices, id, agreed: plan.steps.map(({ run }) => run) })
            }
          >
            {t('plan.run', { count: plan.steps.length })}
          </Button>
        )}
        <Button onClick={onClose}>{t('common.cancel')}</Button>
      </DialogActions>
    </Dialog>
  );
}

function titleOf({ kind, paths }: Wish, t: TFunction): string {
  if (paths.length > 1) return t('plan.title.several', { count: paths.length });
  return paths[0] ? t(`plan.title.${kind}`, { name: nameOf(paths[0]) }) : t('plan.title.all');
}

function Plan({ plan }: { plan: ReplayPlan }): ReactNode {
  const { t } = useTranslation();
  const { kind, steps, handEdited, sandbox, warnings, obstacles } = plan;
  if (steps.length === 0 && obstacles.length === 0) return <Note tone="good">{t('plan.nothing')}</Note>;
  return (
    <>
      {obstacles.length === 0 && <Hint>{t(sandbox ? 'plan.lead.sandboxed' : `plan.lead.${kind}`)}</Hint>}
      <ProblemNotes problems={obstacles} tone="danger" />
      <ProblemNotes problems={warnings} tone="warning" />
      {handEdited.length > 0 && (
        <Note tone="warning">
          <p>{t('plan.handEdited', { count: handEdited.length })}</p>
          <ShortList items={handEdited}>{(path) => path}</ShortList>
        </Note>
      )}
      {steps.length > 0 && (
        <Steps>
          {steps.map((step, index) => (
            <Step key={step.run} step={step} marker={index + 1}>
              <Reasons {...step} />
            </Step>
          ))}
        </Steps>
      )}
    </>
  );
}

function Reasons({ folder, outputs, because, foreignMachine, job }: PlannedStep): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      {folder && <Quiet>{t('run.inFolder', { folder })}</Quiet>}
      {outputs.length > 0 && <Quiet>{t('plan.makes', { files: formatNames(outputs) })}</Quiet>}
      {because.length > 0 && <Quiet>{t('plan.because', { causes: describeCauses(because) })}</Quiet>}
      {foreignMachine && <Quiet>{t('plan.foreign', { machine: foreignMachine })}</Quiet>}
      {job && <PlanFacts plan={job} withCommand={false} />}
    </>
  );
}

interface OptionsProps {
  plan: ReplayPlan | undefined;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

function Options({ plan, choices, onChange }: OptionsProps): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <CheckField
        label={t('plan.fresh.label')}
        hint={t('plan.fresh.hint')}
        checked={choices.freshEnvironment}
        onChange={({ target }) => onChange({ ...choices, freshEnvironment: target.checked })}
      />
      {plan?.fresh?.environments.map((fresh, position) => (
        <Note key={position}>
          <p>
            {t('plan.fresh.installs', {
              installer: fresh.installer,
              software: describeSoftware(fresh).join(', '),
            })}
          </p>
        </Note>
      ))}
      <ProblemNotes problems={plan?.fresh?.notes ?? []} tone="warning" />
      {plan?.sandbox && (
        <CheckField
          label={t('plan.network')}
          hint={t('plan.networkHint')}
          checked={choices.network}
          onChange={({ target }) => onChange({ ...choices, network: target.checked })}
        />
      )}
      <SelectField
        label={t('plan.tolerance')}
        value={choices.tolerance}
        onChange={({ target }) => onChange({ ...choices, tolerance: Number(target.value) })}
      >
        {TOLERANCES.map((tolerance) => (
          <option key={tolerance} value={tolerance}>
            {describeTolerance(tolerance)}
          </option>
        ))}
      </SelectField>
    </>
  );
}
