import type { Settings } from '../../shared/domain/settings.ts';
import { api } from '../gateway/api.ts';
import type { Services } from '../host/services.ts';
import { readSettings, updateSettings } from './settings-store.ts';

export function applySettings(
  { stateDir, agents, browsers, computer, investigations, changes }: Services,
  wanted: Partial<Settings>,
): Settings {
  const settings = updateSettings(stateDir, wanted);
  agents.reconsider();
  browsers.reconsider();
  computer.reconsider();
  investigations.reconsider();
  changes.announce('settings');
  return settings;
}

export const settingsHandlers = api.settings.router({
  get: api.settings.get.handler(({ context }) => readSettings(context.stateDir)),

  update: api.settings.update.handler(({ context, input }) => applySettings(context, input)),
});
