import { type ReactNode, useEffect } from 'react';
import { usePreferences } from '../appearance/preferences.ts';
import { CommandPalette } from '../commands/CommandPalette.tsx';
import { showFailure } from '../commands/failure.ts';
import { useCommands } from '../commands/keyboard.ts';
import { MachineSignIn } from '../compute/MachineSignIn.tsx';
import { DockView } from '../layout/DockView.tsx';
import { ScreenBar } from '../layout/ScreenBar.tsx';
import { useLayout } from '../layout/store.ts';
import { showLanguage } from '../locales/i18n.ts';
import { ModelsDialog } from '../models/ModelsDialog.tsx';
import { PhoneBar } from '../phone/PhoneBar.tsx';
import { FolderPicker } from '../projects/FolderPicker.tsx';
import { TrustDialog } from '../projects/TrustDialog.tsx';
import { SessionNotices, useSessionNews } from '../sessions/SessionNotices.tsx';
import { Sidebar } from '../sidebar/Sidebar.tsx';
import { Announcer } from '../ui/Announcer.tsx';
import { useDevice } from '../ui/device.ts';
import { applyAppearance } from '../ui/theme.ts';
import styles from './App.module.css';
import { Banners } from './Banners.tsx';
import { Welcome } from './Welcome.tsx';

export function Workbench(): ReactNode {
  const settings = usePreferences();
  useEffect(() => settings && applyAppearance(settings), [settings]);
  const language = settings?.language;
  useEffect(() => void (language && showLanguage(language).catch(showFailure)), [language]);
  useCommands();
  useSessionNews();
  const isPhone = useDevice((device) => device.isPhone);
  const isDrawerOpen = useLayout((state) => state.isDrawerOpen);

  return (
    <div className={styles.workbench}>
      <Banners />
      <div className={styles.columns}>
        <Sidebar />
        <div className={styles.screen} inert={isPhone && isDrawerOpen}>
          {isPhone ? <PhoneBar /> : <ScreenBar />}
          {isPhone && <SessionNotices />}
          <DockView whenEmpty={<Welcome />} />
        </div>
      </div>
      <Announcer />
      <CommandPalette />
      <FolderPicker />
      <TrustDialog />
      <ModelsDialog />
      <MachineSignIn />
    </div>
  );
}
