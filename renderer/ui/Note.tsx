import { CircleAlert, CircleCheck, Info, RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Problem, type ProblemReport, reportOf } from '../../shared/problems/problem.ts';
import { isLostCode, reloadOnceConnected } from '../host/lost-code.ts';
import { Button, ButtonRow } from './Button.tsx';
import { classes } from './classes.ts';
import { CopyButton } from './CopyButton.tsx';
import { formatProblem } from './format.ts';
import styles from './Note.module.css';

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Note({
  tone = 'info',
  children,
}: {
  tone?: keyof typeof ICONS;
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={classes(styles.note, styles[tone])} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <div className={styles.body}>{children}</div>
    </div>
  );
}

/** Plain text in which `backticks` mark code. */
export function Sentence({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      <code key={index} className={styles.code}>
        {part}
      </code>
    ) : (
      part
    ),
  );
}

export function ProblemText({ problem }: { problem: ProblemReport }): ReactNode {
  useTranslation();
  return <Sentence text={formatProblem(problem)} />;
}

interface Remedies {
  onRetry?: () => unknown;
  /** Further actions. */
  children?: ReactNode;
}

export function ProblemNote({
  problem,
  onRetry,
  children,
}: Remedies & { problem: ProblemReport }): ReactNode {
  const { t } = useTranslation();
  return (
    <Note tone="danger">
      <p>
        <ProblemText problem={problem} />
      </p>
      <ButtonRow>
        {onRetry && (
          <Button icon={RotateCw} onClick={() => onRetry()}>
            {t('common.retry')}
          </Button>
        )}
        {children}
        <CopyButton label={t('common.copyDetails')} text={JSON.stringify(problem, null, 2)} />
      </ButtonRow>
    </Note>
  );
}

/** Shows whatever was thrown, and nothing if nothing was. */
export function ErrorNote({ error, ...remedies }: Remedies & { error: unknown }): ReactNode {
  if (isLostCode(error)) {
    return <ProblemNote problem={reportOf(new Problem('pagePartLost'))} onRetry={reloadOnceConnected} />;
  }
  return error ? <ProblemNote problem={reportOf(error)} {...remedies} /> : null;
}

/** A note for each of the host's remarks. */
export function ProblemNotes({
  problems,
  tone,
}: {
  problems: ProblemReport[];
  tone?: keyof typeof ICONS;
}): ReactNode {
  return problems.map((problem, index) => (
    <Note key={index} tone={tone}>
      <p>
        <ProblemText problem={problem} />
      </p>
    </Note>
  ));
}
