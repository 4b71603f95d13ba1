import { api } from '../gateway/api.ts';
import { readSettings, updateSettings } from './settings-store.ts';

export const settingsHandlers = api.settings.router({
  get: api.settings.get.handler(({ context }) => readSettings(context.stateDir)),

  update: api.settings.update.handler(({ context, input }) => {
    const settings = updateSettings(context.stateDir, input);
    context.agents.reconsider();
    context.changes.announce('settings');
    return settings;
  }),
});
