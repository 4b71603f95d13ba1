import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowUp, Gauge, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { Usage } from '../../../shared/domain/session-event.ts';
import type { Session } from '../../../shared/domain/session.ts';
import { queries } from '../../host/queries.ts';
import { ModelPicker } from '../../models/ModelPicker.tsx';
import { showModelsDialog } from '../../models/ModelsDialog.tsx';
import { rememberSession } from '../../sessions/sessions.ts';
import { Button, ButtonRow } from '../../ui/Button.tsx';
import { formatCompact, formatMoney } from '../../ui/format.ts';
import { Menu, MenuChoice } from '../../ui/Menu.tsx';
import { ErrorNote, Note } from '../../ui/Note.tsx';
import styles from './Chat.module.css';
import { loadDraft, setDraft, useDrafts } from './drafts.ts';

const WARM_EVERY_MS = 30_000;

interface ComposerProps {
  session: Session;
  usage: Usage | null;
  working: boolean;
  summons: { anchor?: string } | null;
  onSend: (text: string) => void;
}

export function Composer({ session, usage, working, summons, onSend }: ComposerProps): ReactNode {
  const { t } = useTranslation();
  const sessionId = session.id;
  const field = useRef<HTMLTextAreaElement>(null);
  const { text = '', error: draftError } = useDrafts((drafts) => drafts[sessionId]) ?? {};
  const catalogue = useQuery(queries.models.list.queryOptions()).data;
  const modelId = session.model ?? catalogue?.defaultModel;
  const efforts = catalogue?.models.find(({ id }) => id === modelId)?.efforts ?? [];
  const configure = useMutation(queries.sessions.configure.mutationOptions({ onSuccess: rememberSession }));
  const stop = useMutation(queries.sessions.stop.mutationOptions());
  // A failure to warm up is not shown: sending reports the same cause.
  const warm = useMutation(queries.sessions.warm.mutationOptions());

  useEffect(() => loadDraft(sessionId), [sessionId]);
  useEffect(() => {
    if (summons && !summons.anchor) field.current?.focus();
  }, [summons]);

  const type = (typed: string): void => {
    setDraft(sessionId, typed);
    if (modelId && Date.now() - warm.submittedAt > WARM_EVERY_MS) warm.mutate({ sessionId });
  };
  const submit = (): void => {
    if (text.trim() === '') return;
    setDraft(sessionId, '');
    onSend(text);
    field.current?.focus();
  };

  return (
    <>
      {catalogue && !modelId && (
        <Note>
          <p>{t('chat.noModel')}</p>
          <ButtonRow>
            <Button onClick={showModelsDialog}>{t('models.setUp')}</Button>
          </ButtonRow>
        </Note>
      )}
      <ErrorNote error={configure.error ?? stop.error ?? draftError} />
      <div className={styles.composer}>
        <textarea
          ref={field}
          aria-label={t('chat.message')}
          placeholder={t('chat.placeholder')}
          value={text}
          onChange={(event) => type(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey) return;
            event.preventDefault();
            submit();
          }}
        />
        <div className={styles.footer}>
          <ModelPicker
            variant="quiet"
            value={modelId}
            onChoose={(model) => configure.mutate({ sessionId, model, effort: null })}
            onManage={showModelsDialog}
          />
          {efforts.length > 0 && (
            <Menu
              trigger={
                <Button variant="quiet" icon={Gauge} title={t('chat.effort')}>
                  {session.effort ?? t('chat.effort')}
                </Button>
              }
            >
              {[null, ...efforts].map((effort) => (
                <MenuChoice
                  key={effort}
                  chosen={effort === session.effort}
                  label={effort ?? t('chat.defaultEffort')}
                  onSelect={() => configure.mutate({ sessionId, effort })}
                />
              ))}
            </Menu>
          )}
          <span className={styles.usage}>
            {usage &&
              t(usage.contextSize ? 'chat.usage' : 'chat.tokens', {
                used: formatCompact(usage.contextUsed),
                size: formatCompact(usage.contextSize),
              })}
            {usage?.cost &&
              usage.cost.amount > 0 &&
              ` · ${formatMoney(usage.cost.amount, usage.cost.currency)}`}
          </span>
          {working ? (
            <Button icon={Square} busy={stop.isPending} onClick={() => stop.mutate({ sessionId })}>
              {t('chat.stop')}
            </Button>
          ) : (
            <Button variant="primary" icon={ArrowUp} disabled={text.trim() === ''} onClick={submit}>
              {t('chat.send')}
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
