import {
  Archive,
  ClipboardCheck,
  History,
  Library,
  ListChecks,
  PanelLeftClose,
  PanelLeftOpen,
  Plus,
  Settings,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ComparisonsRow } from '../comparisons/ComparisonsRow.tsx';
import { EnvironmentRow } from '../environments/EnvironmentRow.tsx';
import { ComputeRow } from '../compute/ComputeRow.tsx';
import { LabDialog } from '../environments/LabDialog.tsx';
import { useRights } from '../host/rights.ts';
import { InvestigationsRow } from '../investigations/InvestigationsRow.tsx';
import { showSidebar, useLayout } from '../layout/store.ts';
import {
  openConversations,
  openLiterature,
  openRecords,
  openRuns,
  openSettings,
  openStudy,
} from '../panes/open.ts';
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
import { ProjectList } from './ProjectList.tsx';
import { ReplayRows } from './ReplayRows.tsx';
import { ResizeHandle } from './ResizeHandle.tsx';
import { Row } from './Rows.tsx';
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
        {project?.available && (
          <>
            <IconButton icon={ListChecks} label={t('runs.title')} onClick={() => openRuns(project.id)} />
            <IconButton
              icon={Library}
              label={t('literature.title')}
              onClick={() => openLiterature(project.id)}
            />
            <IconButton icon={Archive} label={t('records.title')} onClick={() => openRecords(project.id)} />
          </>
        )}
        <IconButton icon={History} label={t('conversations.title')} onClick={openConversations} />
        <IconButton icon={Settings} label={t('settings.title')} onClick={() => openSettings()} />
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
      <div className={styles.bottom}>
        {project?.available && (
          <>
            <ReplayRows projectId={project.id} />
            <InvestigationsRow projectId={project.id} />
            <Row icon={ClipboardCheck} label={t('study.title')} onClick={() => openStudy(project.id)} />
            <ComparisonsRow projectId={project.id} />
            <EnvironmentRow projectId={project.id} />
            <Row icon={ListChecks} label={t('runs.title')} onClick={() => openRuns(project.id)} />
            <ComputeRow projectId={project.id} />
            <Row icon={Library} label={t('literature.title')} onClick={() => openLiterature(project.id)} />
            <Row icon={Archive} label={t('records.title')} onClick={() => openRecords(project.id)} />
          </>
        )}
        <Row icon={History} label={t('conversations.title')} onClick={openConversations} />
        <Row icon={Settings} label={t('settings.title')} onClick={() => openSettings()} />
      </div>
      {!isPhone && <ResizeHandle width={width} />}
    </nav>
  );
}
