import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Artifact, Audit, AuditFinding } from '../../shared/domain/study.ts';
import { Hint, Section } from '../ui/Arrange.tsx';
import { Disclosure, ShortList } from '../ui/Facts.tsx';
import { Sentence } from '../ui/Note.tsx';
import { Badge, type Tone } from '../ui/Status.tsx';
import { Detail, Entry, FileLink, RunLink } from './parts.tsx';

const TONES: Partial<Record<AuditFinding['severity'] | Artifact['state'], Tone>> = {
  critical: 'danger',
  major: 'warning',
  current: 'good',
  stale: 'warning',
  missing: 'warning',
  changed: 'danger',
};

export function Findings({ audit: { ok, counts, findings } }: { audit: Audit }): ReactNode {
  const { t } = useTranslation();
  const listOf = (items: AuditFinding[]): ReactNode => (
    <ShortList items={items}>
      {({ severity, evidence, remedy }) => (
        <Entry
          title={<Sentence text={evidence} />}
          badge={<Badge tone={TONES[severity]}>{t(`study.severities.${severity}`)}</Badge>}
        >
          <Detail>
            <Sentence text={remedy} />
          </Detail>
        </Entry>
      )}
    </ShortList>
  );
  const notes = findings.filter(({ severity }) => severity === 'note');
  return (
    <Section title={t('study.audit')}>
      {ok ? (
        <Hint>{t('study.nothingBlocks')}</Hint>
      ) : (
        listOf(findings.filter(({ severity }) => severity !== 'note'))
      )}
      {notes.length > 0 && (
        <Disclosure label={t('study.notes', { count: counts.note })}>
          {listOf(notes)}
          {notes.length < counts.note && <Hint>{t('study.moreNotes')}</Hint>}
        </Disclosure>
      )}
    </Section>
  );
}

export function Artifacts({ projectId, artifacts }: { projectId: string; artifacts: Artifact[] }): ReactNode {
  const { t } = useTranslation();
  if (artifacts.length === 0) return null;
  return (
    <Section title={t('study.kinds.artifact')}>
      <ShortList items={artifacts}>
        {({ path, state, command, run, presentSha256 }) => (
          <Entry
            title={presentSha256 ? <FileLink projectId={projectId} path={path} /> : path}
            badge={<Badge tone={TONES[state]}>{t(`study.artifactStates.${state}`)}</Badge>}
          >
            {command && (
              <Detail>
                <code>{command}</code> <RunLink projectId={projectId} run={run} />
              </Detail>
            )}
          </Entry>
        )}
      </ShortList>
    </Section>
  );
}
