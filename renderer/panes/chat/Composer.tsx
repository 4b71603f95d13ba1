import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowUp, Square } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Usage } from '../../../shared/domain/session-event.ts';
import type { Session } from '../../../shared/domain/session.ts';
import { Problem, reportOf } from '../../../shared/problems/problem.ts';
import { queries } from '../../host/queries.ts';
import { ModelPicker } from '../../models/ModelPicker.tsx';
import { ModelRemedy, showModelsDialog } from '../../models/ModelsDialog.tsx';
import { rememberSession } from '../../sessions/sessions.ts';
import { Button, ButtonRow } from '../../ui/Button.tsx';
import { ErrorNote, Note, ProblemText } from '../../ui/Note.tsx';
import styles from './Chat.module.css';
import { EffortMenu, UsageLabel } from './ComposerFooter.tsx';
import { loadDraft, setDraft, useDrafts } from './drafts.ts';

const WARM_EVERY_MS = 30_000;
const BUSY = new Problem('sessionBusy').report;

interface ComposerProps {
  session: Session;
  usage: Usage | null;
  working: boolean;
  summons: { anchor?: string } | null;
  /** Why the host turned the last message down. Its text is back in the draft. */
  refusal: Error | null;
  onDismissRefusal: () => void;
  onSend: (text: string) => void;
}

export function Composer({
  session,
  usage,
  working,
  summons,
  refusal,
  onDismissRefusal,
  onSend,
}: ComposerProps): ReactNode {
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

  const [sentTooSoon, setSentTooSoon] = useState(false);
  if (sentTooSoon && !working) setSentTooSoon(false);

  const dismissRefusal = useEffectEvent(() => refusal && onDismissRefusal());
  useEffect(() => void dismissRefusal(), [modelId]);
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
    if (!modelId && catalogue) return showModelsDialog();
    if (working) return setSentTooSoon(true);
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
      {sentTooSoon && (
        <Note>
          <ProblemText problem={BUSY} />
        </Note>
      )}
      <ErrorNote error={refusal}>{refusal && <ModelRemedy problem={reportOf(refusal)} />}</ErrorNote>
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
            <EffortMenu
              efforts={efforts}
              value={session.effort}
              onChoose={(effort) => configure.mutate({ sessionId, effort })}
            />
          )}
          {usage && <UsageLabel usage={usage} />}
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
