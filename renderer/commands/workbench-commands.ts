import { t } from 'i18next';
import {
  Archive,
  ClipboardCheck,
  Columns3,
  FolderOpen,
  FolderPlus,
  Globe,
  History,
  Library,
  ListChecks,
  MessageSquarePlus,
  Package,
  PanelLeft,
  RefreshCw,
  Server,
  Settings,
  Telescope,
} from 'lucide-react';
import { openBrowser } from '../browser/browsing.ts';
import { openComparison } from '../comparisons/comparisons.ts';
import { showJob } from '../compute/compute.ts';
import { showInvestigation } from '../investigations/investigations.ts';
import { isSidebarOpen, showSidebar } from '../layout/store.ts';
import {
  openConversations,
  openLiterature,
  openRecords,
  openReplay,
  openRuns,
  openSettings,
  openStudy,
} from '../panes/open.ts';
import { activeProject, chooseFolder, useProjectDialogs } from '../projects/projects.ts';
import { startChat } from '../sessions/sessions.ts';
import type { Command } from './command.ts';

function inProject(open: (projectId: string) => void): Pick<Command, 'isAvailable' | 'run'> {
  return {
    isAvailable: () => activeProject()?.available === true,
    run: () => open(activeProject()?.id ?? ''),
  };
}

export const START_COMMANDS: Command[] = [
  {
    id: 'chat.new',
    title: () => t('sidebar.newChat'),
    icon: MessageSquarePlus,
    keys: ['Mod+N', 'Mod+Alt+N'],
    run: () => startChat(),
  },
  {
    id: 'project.open',
    title: () => t('welcome.openFolder'),
    icon: FolderOpen,
    keys: ['Mod+O'],
    run: () => chooseFolder(),
  },
  {
    id: 'project.new',
    title: () => t('projectActions.new'),
    icon: FolderPlus,
    run: () => useProjectDialogs.setState({ naming: 'new' }),
  },
];

export const PROJECT_COMMANDS: Command[] = [
  {
    id: 'project.compare',
    title: () => t('comparisons.title'),
    icon: Columns3,
    ...inProject((projectId) => openComparison({ projectId })),
  },
  {
    id: 'project.investigate',
    title: () => t('investigations.title'),
    icon: Telescope,
    ...inProject((projectId) => showInvestigation(projectId)),
  },
  { id: 'project.study', title: () => t('study.title'), icon: ClipboardCheck, ...inProject(openStudy) },
  { id: 'project.browser', title: () => t('browser.title'), icon: Globe, ...inProject(openBrowser) },
  { id: 'project.runs', title: () => t('runs.title'), icon: ListChecks, ...inProject(openRuns) },
  {
    id: 'project.compute',
    title: () => t('compute.title'),
    icon: Server,
    ...inProject((projectId) => showJob(projectId)),
  },
  {
    id: 'project.literature',
    title: () => t('literature.title'),
    icon: Library,
    ...inProject(openLiterature),
  },
  { id: 'project.records', title: () => t('records.title'), icon: Archive, ...inProject(openRecords) },
  {
    id: 'project.rebuild',
    title: () => t('commands.rebuild'),
    icon: RefreshCw,
    ...inProject((projectId) => openReplay(projectId, { kind: 'rebuild', paths: [] })),
  },
];

export const HISTORY_COMMANDS: Command[] = [
  {
    id: 'history.open',
    title: () => t('conversations.command'),
    icon: History,
    keys: ['Mod+Shift+H'],
    run: openConversations,
  },
];

export const SETTINGS_COMMANDS: Command[] = [
  {
    id: 'settings.open',
    title: () => t('settings.title'),
    icon: Settings,
    keys: ['Mod+,'],
    run: () => openSettings(),
  },
  {
    id: 'environment.choose',
    title: () => t('environments.choose'),
    icon: Package,
    run: () => openSettings('environments'),
  },
];

export const SIDEBAR_COMMANDS: Command[] = [
  {
    id: 'sidebar.toggle',
    title: () => t(isSidebarOpen() ? 'sidebar.hide' : 'sidebar.show'),
    menuTitle: () => t('commands.toggleSidebar'),
    icon: PanelLeft,
    keys: ['Mod+B'],
    run: () => showSidebar(!isSidebarOpen()),
  },
  {
    id: 'sidebar.focus',
    title: () => t('commands.focusSidebar'),
    keys: ['Mod+Shift+E'],
    run: () => document.querySelector<HTMLElement>('nav button')?.focus(),
  },
];
