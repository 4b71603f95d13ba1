import { onTestFinished } from 'vitest';
import type { Api } from '../../shared/api/contract.ts';
import { SCRIPTED_KEY, ScriptedModel } from './scripted-model.ts';

/** A scripted model that is shut down with the test. */
export async function startModel(): Promise<ScriptedModel> {
  const model = await ScriptedModel.start();
  onTestFinished(() => model[Symbol.asyncDispose]());
  return model;
}

/** Connects a scripted model as the endpoint `lab`, with `lab/m1` as the default. `lab/m2` reasons. */
export async function useModel(api: Api, model: ScriptedModel): Promise<void> {
  const models = [{ id: 'm1' }, { id: 'm2', reasoning: true }];
  await api.models.connect({ providerId: 'lab', baseUrl: model.baseUrl, key: SCRIPTED_KEY, models });
  await api.models.setDefault({ model: 'lab/m1' });
}
