import { useMutation, useQuery } from '@tanstack/react-query';
import {
  Download,
  Ellipsis,
  Folder,
  FolderOpen,
  FolderPlus,
  FolderX,
  ListX,
  ShieldCheck,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ImportDialog } from '../exchange/ImportDialog.tsx';
import { bridge } from '../host/native.ts';
import { queries } from '../host/queries.ts';
import { activateProject, chooseFolder, useProjectDialogs } from '../projects/projects.ts';
import { IconButton } from '../ui/Button.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { Group, Remark, Row } from './Rows.tsx';
import styles from './Sidebar.module.css';

export function ProjectList({ activeId }: { activeId: string | undefined }): ReactNode {
  const { t } = useTranslation();
  const projects = useQuery(queries.projects.list.queryOptions());
  const forget = useMutation(queries.projects.forget.mutationOptions());
  const [importing, setImporting] = useState(false);
  return (
    <Group
      title={t('sidebar.projects')}
      action={
        <>
          <IconButton icon={Download} label={t('import.title')} onClick={() => setImporting(true)} />
          <IconButton icon={FolderPlus} label={t('projects.open')} onClick={() => void chooseFolder()} />
        </>
      }
    >
      {importing && <ImportDialog onClose={() => setImporting(false)} />}
      <ErrorNote error={projects.error} onRetry={projects.refetch} />
      <ErrorNote error={forget.error} />
      {projects.data?.length === 0 && <Remark>{t('sidebar.noProjects')}</Remark>}
      {projects.data?.map((project) => (
        <div key={project.id} className={styles.project}>
          <Row
            icon={project.available ? Folder : FolderX}
            label={project.name}
            title={project.path}
            aria-current={project.id === activeId}
            onClick={() => void activateProject(project)}
          />
          <Menu
            trigger={
              <IconButton
                className={styles.more}
                icon={Ellipsis}
                label={t('projects.menu', { project: project.name })}
              />
            }
          >
            {bridge && project.available && (
              <MenuItem
                icon={FolderOpen}
                label={t('projects.reveal')}
                onSelect={() => void bridge?.reveal(project.path)}
              />
            )}
            <MenuItem
              icon={ShieldCheck}
              label={t('trust.review')}
              onSelect={() => useProjectDialogs.setState({ reviewing: project.id })}
            />
            <MenuItem
              icon={ListX}
              label={t('projects.forget')}
              onSelect={() => forget.mutate({ projectId: project.id })}
            />
          </Menu>
        </div>
      ))}
    </Group>
  );
}
