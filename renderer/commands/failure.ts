import { create } from 'zustand';

/** Why the last command did not work. A command has no place of its own to say so. */
export const useFailure = create<{ failure: unknown }>(() => ({ failure: null }));

export function showFailure(failure: unknown): void {
  useFailure.setState({ failure });
}
