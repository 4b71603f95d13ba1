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

/** Sends gestures one at a time, since their order matters. */
export function useGestures({ projectId, owner }: BrowserState): { send: Send; error: unknown } {
  const [error, setError] = useState<unknown>();
  const unsent = useRef<Gesture[]>([]);
  const send = useCallback<Send>(
    (gesture) => {
      const queue = unsent.current;
      const both = queue.length > 1 ? merged(queue.at(-1), gesture) : undefined;
      if (both) queue[queue.length - 1] = both;
      else if (queue.push(gesture) === 1) void drain();

      async function drain(): Promise<void> {
        for (let [next] = queue; next; queue.shift(), [next] = queue) {
          if (next.type !== 'move' && next.type !== 'resize') setError(undefined);
          await api.browser.act({ projectId, owner, gesture: next }).catch(setError);
        }
      }
    },
    [projectId, owner],
  );
  return { send, error };
}
