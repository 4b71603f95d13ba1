import { useCallback, useRef, useState } from 'react';
import type { Gesture } from '../../shared/domain/browser.ts';
import { api } from '../host/connection.ts';
import type { BrowserState } from './browsing.ts';

export type Send = (gesture: Gesture) => void;

/** What a slow link has not carried yet is folded into what follows it. */
function merged(last: Gesture | undefined, next: Gesture): Gesture | undefined {
  if (last?.type === 'wheel' && next.type === 'wheel') {
    return { ...next, right: last.right + next.right, down: last.down + next.down };
  }
  return last?.type === next.type && ['move', 'resize'].includes(next.type) ? next : undefined;
}

interface Gestures {
  send: Send;
  /** Resolves when nothing is left to send. */
  sent: () => Promise<void>;
  error: unknown;
}

/** Sends gestures one at a time, since their order matters. */
export function useGestures({ projectId, owner }: BrowserState): Gestures {
  const [error, setError] = useState<unknown>();
  const sending = useRef(Promise.resolve());
  const lastUnsent = useRef<{ gesture: Gesture }>(undefined);
  const send = useCallback<Send>(
    (gesture) => {
      const both = merged(lastUnsent.current?.gesture, gesture);
      const slot = (both && lastUnsent.current) || { gesture };
      slot.gesture = both ?? gesture;
      lastUnsent.current = slot;
      if (both) return;
      if (gesture.type !== 'move' && gesture.type !== 'resize') setError(undefined);
      sending.current = sending.current.then(() => {
        if (lastUnsent.current === slot) lastUnsent.current = undefined;
        return api.browser.act({ projectId, owner, gesture: slot.gesture }).then(() => undefined, setError);
      });
    },
    [projectId, owner],
  );
  return { send, sent: () => sending.current, error };
}
