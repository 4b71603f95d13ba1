import { useQuery } from '@tanstack/react-query';
import { Cpu, FastForward, Package, Power, RotateCcw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useStore } from 'zustand';
import type { ProblemReport } from '../../../../shared/problems/problem.ts';
import { queries } from '../../../host/queries.ts';
import { useRights } from '../../../host/rights.ts';
import { Button } from '../../../ui/Button.tsx';
import { Dialog, DialogActions } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Field.tsx';
import { takeFocus } from '../../../ui/focus.ts';
import { Menu, MenuChoice, MenuItem, MenuSeparator } from '../../../ui/Menu.tsx';
import { ErrorNote } from '../../../ui/Note.tsx';
import { openSettings } from '../../open.ts';
import { keysOf } from './cell-actions.ts';
import styles from './Notebook.module.css';
import { useNotebook, useWorkspace } from './workspace.ts';

/** Which kernel it is and what it is doing, with what can be done to it. */
export function KernelMenu(): ReactNode {
  const { t } = useTranslation();
  const { running } = useWorkspace();
  const { canOperate } = useRights();
  const state = useNotebook(({ head }) => head?.kernel.state ?? 'none');
  const label = useNotebook(({ head }) => head?.kernel.label);
  const isSandboxed = useNotebook(({ head }) => head?.kernel.isSandboxed);
  const name = t('notebookEditor.kernel', { label, state: t(`notebookEditor.state.${state}`) });
  const trigger = (
    <Button
      variant="quiet"
      className={styles.kernel}
      aria-label={name}
      title={isSandboxed ? t('notebookEditor.sandboxed') : name}
      disabled={!canOperate}
    >
      <span className={styles.lamp} data-state={state} />
      <span className={styles.label}>{label}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem
        icon={Square}
        label={t('notebookEditor.interrupt')}
        keys={keysOf('interrupt')}
        disabled={state !== 'busy'}
        onSelect={() => running.interrupt()}
      />
      <MenuItem
        icon={RotateCcw}
        label={t(state === 'none' ? 'notebookEditor.startKernel' : 'notebookEditor.restartKernel')}
        keys={keysOf('restart')}
        onSelect={() => running.restart()}
      />
      <MenuItem
        icon={FastForward}
        label={t('notebookEditor.restartAndRunAll')}
        onSelect={() => running.restartAndRunAll()}
      />
      <MenuItem
        icon={Power}
        label={t('notebookEditor.stopKernel')}
        disabled={state === 'none'}
        onSelect={() => running.stop()}
      />
      <MenuSeparator />
      <KernelChoices />
      <MenuSeparator />
      <MenuItem
        icon={Package}
        label={t('notebookEditor.chooseEnvironment')}
        onSelect={() => openSettings('environments')}
      />
    </Menu>
  );
}

function KernelChoices(): ReactNode {
  const { notebook, running } = useWorkspace();
  const chosen = useNotebook(({ head }) => head?.kernelName);
  // Nothing announces a kernel that was installed, so they are listed each time that the menu opens.
  const input = { projectId: notebook.file.projectId };
  const { data, error } = useQuery(queries.notebooks.kernels.queryOptions({ input, staleTime: 0 }));
  return (
    <>
      {data?.map(({ name, label }) => (
        <MenuChoice
          key={name}
          chosen={name === chosen}
          label={label}
          detail={data.some((other) => other.label === label && other.name !== name) ? name : undefined}
          onSelect={() => name === chosen || running.choose(name)}
        />
      ))}
      <ErrorNote error={error} />
    </>
  );
}

export function KernelRemedies({ problem: { code } }: { problem: ProblemReport }): ReactNode {
  const { t } = useTranslation();
  const { running } = useWorkspace();
  return (
    <>
      <Button icon={RotateCcw} onClick={() => running.restart()}>
        {t('notebookEditor.startKernel')}
      </Button>
      {code !== 'kernelDied' && (
        <>
          <Button icon={Package} onClick={() => openSettings('environments')}>
            {t('notebookEditor.chooseEnvironment')}
          </Button>
          <Menu trigger={<Button icon={Cpu}>{t('notebookEditor.chooseKernel')}</Button>}>
            <KernelChoices />
          </Menu>
        </>
      )}
    </>
  );
}

export function EndingDialog(): ReactNode {
  const { t } = useTranslation();
  const { running, cursor } = useWorkspace();
  const asked = useStore(running.store, (state) => state.asked);
  if (!asked) return null;
  const close = (): void => {
    running.store.setState({ asked: undefined });
    cursor.resume();
  };
  const agree = (): void => {
    asked.proceed();
    close();
  };
  return (
    <Dialog title={t(`notebookEditor.ending.${asked.ending}.title`)} onClose={close}>
      <Form onSubmit={agree}>
        <p>{t('notebookEditor.ending.hint')}</p>
        <DialogActions>
          <Button ref={takeFocus} type="submit" variant="primary">
            {t(`notebookEditor.ending.${asked.ending}.confirm`)}
          </Button>
          <Button onClick={close}>{t('common.cancel')}</Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
