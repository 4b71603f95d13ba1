import type { ComponentType, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { AgentSettings } from '../../../agent/AgentSettings.tsx';
import { ApprovalSettings } from '../../../agent/ApprovalSettings.tsx';
import { AppearanceSettings } from '../../../appearance/AppearanceSettings.tsx';
import { BrowserSettings } from '../../../browser/BrowserSettings.tsx';
import { ShortcutSettings } from '../../../commands/ShortcutSettings.tsx';
import { ComputerSettings } from '../../../computer/ComputerSettings.tsx';
import { EditorSettings } from '../../../editors/EditorSettings.tsx';
import { ConnectorSettings } from '../../../connectors/ConnectorSettings.tsx';
import { EnvironmentSettings } from '../../../environments/EnvironmentSettings.tsx';
import { MemorySettings } from '../../../guidance/MemorySettings.tsx';
import { SpecialistSettings } from '../../../guidance/SpecialistSettings.tsx';
import { SkillSettings } from '../../../skills/SkillSettings.tsx';
import { useRights } from '../../../host/rights.ts';
import { updatePaneState } from '../../../layout/store.ts';
import ModelSettings from '../../../models/ModelSettings.tsx';
import { PrivacySettings } from '../../../privacy/PrivacySettings.tsx';
import { AccountSettings } from '../../../remote/AccountSettings.tsx';
import { AuditLog } from '../../../remote/AuditLog.tsx';
import { OwnAccess } from '../../../remote/OwnAccess.tsx';
import { RemoteSettings } from '../../../remote/RemoteSettings.tsx';
import { Restricted } from '../../../remote/Restricted.tsx';
import { SourceSettings } from '../../../sources/SourceSettings.tsx';
import { Stack } from '../../../ui/Arrange.tsx';
import { Button } from '../../../ui/Button.tsx';
import type { PaneProps } from '../../pane-kind.ts';
import viewer from '../Viewer.module.css';
import styles from './Settings.module.css';
import { GeneralSettings } from './GeneralSettings.tsx';

interface Page {
  content: ComponentType;
  /** Others see it disabled. */
  needs?: 'owner' | 'full';
  /** Only they see it. */
  audience?: 'owner' | 'others';
}

const SECTIONS = {
  you: { content: OwnAccess, audience: 'others' },
  models: { content: ModelSettings },
  agents: { content: AgentSettings, needs: 'owner' },
  specialists: { content: SpecialistSettings, needs: 'owner' },
  memory: { content: MemorySettings, needs: 'full' },
  skills: { content: SkillSettings, needs: 'owner' },
  connectors: { content: ConnectorSettings, needs: 'owner' },
  sources: { content: SourceSettings, needs: 'owner' },
  browser: { content: BrowserSettings, needs: 'owner' },
  computer: { content: ComputerSettings, needs: 'owner' },
  environments: { content: EnvironmentSettings, needs: 'full' },
  approvals: { content: ApprovalSettings, needs: 'full' },
  privacy: { content: PrivacySettings },
  remote: { content: RemoteSettings, audience: 'owner' },
  accounts: { content: AccountSettings, audience: 'owner' },
  audit: { content: AuditLog, audience: 'owner' },
  appearance: { content: AppearanceSettings },
  shortcuts: { content: ShortcutSettings },
  editors: { content: EditorSettings, audience: 'owner' },
  general: { content: GeneralSettings, needs: 'owner' },
} satisfies Record<string, Page>;

export type SettingsSection = keyof typeof SECTIONS;

const PAGES: Record<SettingsSection, Page> = SECTIONS;
const NAMES = Object.keys(SECTIONS) as SettingsSection[];

/** On a phone the sections are one row, which scrolls. */
function keepInView(button: HTMLButtonElement): () => void {
  const row = button.parentElement as HTMLElement;
  const resizes = new ResizeObserver(() => row.scrollTo({ left: button.offsetLeft - row.clientWidth / 3 }));
  resizes.observe(row);
  return () => resizes.disconnect();
}

export default function SettingsPane({ paneId, state }: PaneProps<{ section?: string }>): ReactNode {
  const { t } = useTranslation();
  const { isOwner } = useRights();
  const names = NAMES.filter((name) => PAGES[name].audience !== (isOwner ? 'others' : 'owner'));
  const shown = names.find((name) => name === state.section) ?? (isOwner ? 'models' : 'you');
  const { content: Content, needs } = PAGES[shown];
  return (
    <div className={viewer.fill}>
      <div className={styles.settings}>
        <div className={styles.sections}>
          {names.map((section) => (
            <Button
              key={section}
              ref={section === shown ? keepInView : undefined}
              variant="quiet"
              aria-pressed={section === shown}
              onClick={() => updatePaneState(paneId, { section })}
            >
              {t(`settings.${section}`)}
            </Button>
          ))}
        </div>
        <Stack>
          {needs ? (
            <Restricted to={needs}>
              <Content />
            </Restricted>
          ) : (
            <Content />
          )}
        </Stack>
      </div>
    </div>
  );
}
