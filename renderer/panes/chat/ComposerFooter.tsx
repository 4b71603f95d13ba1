import { Gauge } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Usage } from '../../../shared/domain/session-event.ts';
import { Button } from '../../ui/Button.tsx';
import { formatCompact, formatMoney } from '../../ui/format.ts';
import { Menu, MenuChoice } from '../../ui/Menu.tsx';
import styles from './Chat.module.css';

interface EffortMenuProps {
  efforts: string[];
  /** Null is the model's own default. */
  value: string | null;
  onChoose: (effort: string | null) => void;
}

export function EffortMenu({ efforts, value, onChoose }: EffortMenuProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Menu
      trigger={
        <Button variant="quiet" icon={Gauge} title={t('chat.effort')}>
          {value ?? t('chat.effort')}
        </Button>
      }
    >
      {[null, ...efforts].map((effort) => (
        <MenuChoice
          key={effort}
          chosen={effort === value}
          label={effort ?? t('chat.defaultEffort')}
          onSelect={() => onChoose(effort)}
        />
      ))}
    </Menu>
  );
}

/** The cost comes first, so that it is the last thing that a narrow pane cuts off. */
export function UsageLabel({ usage }: { usage: Usage }): ReactNode {
  const { t } = useTranslation();
  const { cost, contextUsed, contextSize } = usage;
  const tokens = t(contextSize ? 'chat.usage' : 'chat.tokens', {
    used: formatCompact(contextUsed),
    size: formatCompact(contextSize),
  });
  const label = cost ? `${formatMoney(cost.amount, cost.currency)} · ${tokens}` : tokens;
  return (
    <span className={styles.usage} title={label}>
      {label}
    </span>
  );
}
