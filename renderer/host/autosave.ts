import { reportOf } from '../../shared/problems/problem.ts';
import { useConnection } from './connection.ts';

const PAUSE_BETWEEN_SAVES_MS = 100;

/**
 * Returns a function that saves a value at once, and later ones at a steady pace; the latest always wins.
 * What could not be saved waits for the next value or the next connection.
 */
export function autosave<Value>(
  save: (value: Value) => Promise<unknown>,
  onOutcome: (error: unknown) => void,
): (value: Value) => void {
  let unsaved: { value: Value } | null = null;
  let saving = false;

  async function flush(): Promise<void> {
    if (saving) return;
    saving = true;
    try {
      while (unsaved) {
        const sent = unsaved;
        await save(sent.value);
        if (unsaved === sent) unsaved = null;
        onOutcome(null);
        await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_SAVES_MS));
      }
    } catch (error) {
      if (reportOf(error).code !== 'connectionLost') onOutcome(error);
    } finally {
      saving = false;
    }
  }

  useConnection.subscribe(({ online }) => {
    if (online) void flush();
  });
  return (value) => {
    unsaved = { value };
    void flush();
  };
}
