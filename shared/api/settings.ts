import { Settings } from '../domain/settings.ts';
import { method } from './method.ts';

export const settings = {
  get: method('view', 'GET /settings', 'Read the settings').output(Settings),

  update: method('administer', 'PATCH /settings', 'Change some settings')
    .input(Settings.omit({ defaultModel: true }).partial().strict())
    .output(Settings),
};
