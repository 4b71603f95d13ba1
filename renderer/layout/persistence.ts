import type { Layout } from '../../shared/domain/layout.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import { autosave } from '../host/autosave.ts';
import { api } from '../host/connection.ts';
import { useLayout } from './store.ts';

let restored = false;

/** Reads the saved layout once, and saves every change from then on. A damaged one does not stop the app. */
export async function restoreLayout(): Promise<void> {
  if (restored) return;
  const outcome = await api.layout.get().then(
    (layout) => ({ layout }),
    (failure: unknown) => {
      if (reportOf(failure).code === 'connectionLost') throw failure;
      return { failure };
    },
  );
  if (restored) return;
  restored = true;
  useLayout.setState(outcome);

  const save = autosave(
    (layout: Layout) => api.layout.save(layout),
    (failure) => useLayout.setState({ failure }),
  );
  useLayout.subscribe((now, before) => {
    if (now.layout !== before.layout) save(now.layout);
  });
}
