import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Project } from '../../shared/domain/project.ts';
import { api } from '../host/connection.ts';
import { useProject } from '../host/queries.ts';
import { useRights } from '../host/rights.ts';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import styles from './Projects.module.css';
import { refreshProjects, useActiveProject, useProjectDialogs } from './projects.ts';

export function TrustDialog(): ReactNode {
  const [postponed, setPostponed] = useState<string[]>([]);
  const reviewed = useProject(useProjectDialogs((state) => state.reviewing));
  const { isOwner } = useRights();
  const active = useActiveProject();
  const asks =
    active?.trust === 'undecided' && active.agentConfiguration.length > 0 && !postponed.includes(active.id);
  const project = reviewed ?? (asks && isOwner ? active : undefined);
  if (!project) return null;
  const close = (): void => {
    setPostponed([...postponed, project.id]);
    useProjectDialogs.setState({ reviewing: null });
  };
  return <TrustQuestion key={project.id} project={project} onClose={close} />;
}

function TrustQuestion({ project, onClose }: { project: Project; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const decide = useMutation({
    mutationFn: (trusted: boolean) => api.projects.trust({ projectId: project.id, trusted }),
    onSuccess: () => {
      onClose();
      return refreshProjects();
    },
  });
  const files = project.agentConfiguration;
  return (
    <Dialog title={t('trust.title')} onClose={onClose}>
      <Stack>
        <p>{t(files.length > 0 ? 'trust.found' : 'trust.foundNone', { project: project.name })}</p>
        {files.length > 0 && (
          <ul className={styles.files}>
            {files.map((file) => (
              <li key={file}>
                <code>{file}</code>
              </li>
            ))}
          </ul>
        )}
        <p>{t('trust.meaning')}</p>
        <Hint>{t(`trust.now.${project.trust}`)}</Hint>
      </Stack>
      <DialogActions error={decide.error}>
        <Button disabled={decide.isPending} onClick={() => decide.mutate(true)}>
          {t('trust.yes')}
        </Button>
        <Button variant="primary" disabled={decide.isPending} onClick={() => decide.mutate(false)}>
          {t('trust.no')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
