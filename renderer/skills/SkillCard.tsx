import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { abbreviate, revealHidden, type SkillEntry } from '../../shared/domain/skill.ts';
import { queries, queryClient } from '../host/queries.ts';
import { useProjectDialogs } from '../projects/projects.ts';
import { Hint } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { CheckField } from '../ui/Field.tsx';
import { ErrorNote, ProblemNotes } from '../ui/Note.tsx';
import { SkillBadges } from './SkillBadges.tsx';
import styles from './Skills.module.css';
import { awaitsDecision, hasSwitch, titleOf } from './standing.ts';

interface SkillCardProps {
  entry: SkillEntry;
  hasNamesake: boolean;
  projectId: string | undefined;
  onOpen: () => void;
  onUpdate: () => void;
}

export function SkillCard({ entry, hasNamesake, projectId, onOpen, onUpdate }: SkillCardProps): ReactNode {
  const { t } = useTranslation();
  const { id, kind, name, description, status, source, problem, shadowedBy, isUpdate } = entry;
  const [isRemoving, setRemoving] = useState(false);
  const onSuccess = (): Promise<void> =>
    queryClient.invalidateQueries({ queryKey: queries.skills.list.key() });
  const setEnabled = useMutation(queries.skills.setEnabled.mutationOptions({ onSuccess }));
  const restore = useMutation(queries.skills.install.mutationOptions({ onSuccess }));
  const isWaiting = awaitsDecision(entry);
  return (
    <Card title={titleOf(entry, hasNamesake)} badge={<SkillBadges entry={entry} omitOrigin={hasNamesake} />}>
      {description && <p>{revealHidden(description)}</p>}
      {problem && <ProblemNotes tone="warning" problems={[problem]} />}
      {source && <Hint>{t('skills.at', { url: source.url, commit: abbreviate(source.commit) })}</Hint>}
      {shadowedBy && <Hint>{t(`skills.shadowedBy.${shadowedBy}`)}</Hint>}
      {isUpdate && isWaiting && <Hint>{t('skills.updateHint')}</Hint>}
      {status === 'approved' && <Hint>{t('skills.serverHint')}</Hint>}
      <ErrorNote error={setEnabled.error ?? restore.error} />
      <div className={styles.controls}>
        <ButtonRow>
          {entry.revision && (
            <Button variant={isWaiting ? 'primary' : 'plain'} onClick={onOpen}>
              {t(isWaiting ? 'skills.review' : 'skills.read')}
            </Button>
          )}
          {status === 'untrusted' && (
            <Button onClick={() => useProjectDialogs.setState({ reviewing: projectId })}>
              {t('skills.trustFolder')}
            </Button>
          )}
          {source && status === 'changed' && (
            <Button busy={restore.isPending} onClick={() => restore.mutate({ ...source, kind, name })}>
              {t('skills.restore')}
            </Button>
          )}
          {source && !isUpdate && (
            <Button variant="quiet" onClick={onUpdate}>
              {t('skills.install.update')}
            </Button>
          )}
          {source && (
            <Button variant="quiet" onClick={() => setRemoving(true)}>
              {t('skills.remove.action')}
            </Button>
          )}
        </ButtonRow>
        {hasSwitch(entry) && (
          <CheckField
            label={t('connectors.enabled')}
            checked={setEnabled.isPending ? setEnabled.variables.enabled : status !== 'disabled'}
            onChange={({ target }) => setEnabled.mutate({ id, projectId, enabled: target.checked })}
          />
        )}
      </div>
      {isRemoving && <RemoveDialog entry={entry} onClose={() => setRemoving(false)} />}
    </Card>
  );
}

function RemoveDialog({
  entry: { id, name, isUpdate },
  onClose,
}: {
  entry: SkillEntry;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const remove = useMutation(queries.skills.remove.mutationOptions({ onSuccess: onClose }));
  return (
    <Dialog title={t('skills.remove.question', { name })} onClose={onClose}>
      <p>{t(isUpdate ? 'skills.remove.update' : 'skills.remove.hint')}</p>
      <DialogActions error={remove.error}>
        <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate({ id })}>
          {t('skills.remove.action')}
        </Button>
        <Button onClick={onClose}>{t('common.cancel')}</Button>
      </DialogActions>
    </Dialog>
  );
}
