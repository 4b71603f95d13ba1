import { PanelLeftClose, PanelLeftOpen, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { LabDialog } from '../environments/LabDialog.tsx';
import { useRights } from '../host/rights.ts';
import { showSidebar, useLayout } from '../layout/store.ts';
import { MissingProject } from '../projects/MissingProject.tsx';
import { NamingDialog } from '../projects/NamingDialog.tsx';
import { useActiveProject } from '../projects/projects.ts';
import { SessionDialog } from '../sessions/SessionDialog.tsx';
import { useNewChat } from '../sessions/sessions.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { classes } from '../ui/classes.ts';
import { useDevice } from '../ui/device.ts';
import { ErrorNote } from '../ui/Note.tsx';
import { DrawerScrim, useDrawer } from './Drawer.tsx';
import { FileTree } from './FileTree.tsx';
import { KernelList } from './KernelList.tsx';
import { Places } from './Places.tsx';
import { ProjectList } from './ProjectList.tsx';
import { ResizeHandle } from './ResizeHandle.tsx';
import { SessionList } from './SessionList.tsx';
import { TerminalList } from './TerminalList.tsx';
import styles from './Sidebar.module.css';

/** With the dialogs of its menus, which the palette and the History pane open too. */
export function Sidebar(): ReactNode {
  return (
    <>
      <DrawerScrim />
      <Navigation />
      <SessionDialog />
      <NamingDialog />
      <LabDialog />
    </>
  );
}

function Navigation(): ReactNode {
  const { t } = useTranslation();
  const { open, width } = useLayout(({ layout }) => layout.sidebar);
  const isPhone = useDevice((device) => device.isPhone);
  const drawer = useDrawer(isPhone);
  const project = useActiveProject();
  const newChat = useNewChat();
  const { canOperate } = useRights();
  // A failure is explained in the open sidebar.
  const startChat = (): void => newChat.mutate(undefined, { onError: () => showSidebar(true) });

  if (!open && !isPhone) {
    return (
      <nav className={classes(styles.sidebar, styles.rail)} aria-label={t('sidebar.label')}>
        <IconButton icon={PanelLeftOpen} label={t('sidebar.show')} onClick={() => showSidebar(true)} />
        <IconButton
          icon={Plus}
          label={t('sidebar.newChat')}
          busy={newChat.isPending}
          disabled={!canOperate}
          onClick={startChat}
        />
        <Places projectId={project?.available ? project.id : undefined} />
      </nav>
    );
  }
  return (
    <nav
      className={styles.sidebar}
      style={isPhone ? undefined : { width }}
      aria-label={t('sidebar.label')}
      {...drawer}
    >
      <div className={styles.top}>
        <Button icon={Plus} busy={newChat.isPending} disabled={!canOperate} onClick={startChat}>
          {t('sidebar.newChat')}
        </Button>
        <IconButton icon={PanelLeftClose} label={t('sidebar.hide')} onClick={() => showSidebar(false)} />
      </div>
      <div className={styles.problem}>
        <ErrorNote error={newChat.error} onRetry={startChat} />
      </div>
      <ProjectList activeId={project?.id} />
      {project?.available && (
        <>
          <SessionList projectId={project.id} />
          {canOperate && <TerminalList projectId={project.id} />}
          {canOperate && <KernelList projectId={project.id} />}
          <FileTree key={project.id} projectId={project.id} />
        </>
      )}
      {project && !project.available && (
        <div className={styles.problem}>
          <MissingProject project={project} />
        </div>
      )}
      <Places projectId={project?.available ? project.id : undefined} />
      {!isPhone && <ResizeHandle width={width} />}
    </nav>
  );
}
