import { t } from 'i18next';
import { useEffect, useState } from 'react';
import type { SessionEvent } from '../../../shared/domain/session-event.ts';
import {
  answerOf,
  applyEvents,
  EMPTY_TRANSCRIPT,
  type Transcript,
} from '../../../shared/domain/transcript.ts';
import { isImage } from '../../files/file-types.ts';
import { api, whileConnected } from '../../host/connection.ts';
import { useLayout } from '../../layout/store.ts';
import { announce } from '../../ui/Announcer.tsx';
import { isPhone } from '../../ui/device.ts';
import { openFile } from '../open.ts';
import { spokenPart } from './spoken.ts';
import { onNextBeat } from './word-beat.ts';

function showNewFigure(projectId: string, paneId: string, events: SessionEvent[]): void {
  const path = events
    .flatMap((event) => (event.type === 'run_recorded' ? event.run.outputs : []))
    .find(isImage);
  // On a phone the chat's own copy serves, and a new pane would be out of sight.
  if (path && !isPhone()) openFile({ projectId, path }, { quietly: true, near: paneId });
}

/** At its end, since a screen reader would stumble through words that stream in. */
function announceAnswer(paneId: string, { turns }: Transcript, events: SessionEvent[]): void {
  const end = events.find(({ type }) => type === 'turn_ended');
  const turn = end && turns.findLast(({ id }) => id === end.turn);
  if (turn?.outcome !== 'done' || useLayout.getState().focusedPane !== paneId) return;
  const { text, isWhole } = spokenPart(answerOf(turn));
  if (text) announce(text);
  if (!isWhole) announce(t('chat.moreToRead'));
}

/** Follows a session, drawing at most once a frame. The transcript is null until the backlog is in. */
export function useTranscript(
  sessionId: string,
  projectId: string,
  paneId: string,
): { transcript: Transcript | null; error: unknown; retry: () => void } {
  const [transcript, setTranscript] = useState<Transcript | null>(null);
  const [error, setError] = useState<unknown>(null);

  useEffect(() => {
    if (error) return undefined;
    let latest = EMPTY_TRANSCRIPT;
    let frame = 0;
    let isFollowed = true;
    const show = (): void => {
      if (isFollowed) setTranscript(latest);
    };
    const stop = whileConnected(async (signal) => {
      let live = false;
      for await (const events of await api.sessions.events({ sessionId, after: latest.seq }, { signal })) {
        latest = applyEvents(latest, events);
        if (live) showNewFigure(projectId, paneId, events);
        if (live) announceAnswer(paneId, latest, events);
        if (live && events.every(({ type }) => type === 'text')) {
          onNextBeat(show);
        } else {
          cancelAnimationFrame(frame);
          frame = requestAnimationFrame(show);
        }
        live = true;
      }
    }, setError);
    return () => {
      stop();
      isFollowed = false;
    };
  }, [sessionId, projectId, paneId, error]);

  return { transcript, error, retry: () => setError(null) };
}
