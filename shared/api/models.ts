import { z } from 'zod';
import {
  BaseUrl,
  Model,
  ModelId,
  ModelTest,
  Provider,
  ProviderId,
  ProviderSetup,
  SignInStep,
} from '../domain/model.ts';
import { method } from './method.ts';

const ApiKey = z
  .string()
  .trim()
  .max(8192)
  .regex(/^[\x21-\x7e]+$/, 'a key has no spaces, line breaks or accented letters; copy it again');

const ProviderReference = z.object({ providerId: ProviderId });

export const models = {
  list: method('view', 'GET /models', 'List the models of the connected providers').output(
    z.object({ models: z.array(Model), defaultModel: ModelId.nullable() }),
  ),

  setDefault: method('operate', 'PUT /models/default', 'Choose the model for new sessions').input(
    z.object({ model: ModelId }),
  ),

  test: method('operate', 'POST /models/test', 'Check that a model streams and calls a tool')
    .input(z.object({ model: ModelId }))
    .output(ModelTest),

  providers: method('view', 'GET /providers', 'List every provider, connected ones first').output(
    z.array(Provider),
  ),

  connect: method(
    'administer',
    'PUT /providers/{providerId}',
    'Connect a provider or an endpoint. Fields that are left out keep their value; none at all turns on free models',
  )
    .input(ProviderReference.extend({ ...ProviderSetup.shape, key: ApiKey.optional() }))
    .output(Provider),

  disconnect: method('administer', 'DELETE /providers/{providerId}', 'Forget a provider and its key').input(
    ProviderReference,
  ),

  discover: method('administer', 'POST /endpoints/models', 'Ask an OpenAI-compatible endpoint for its models')
    .input(
      z.object({
        baseUrl: BaseUrl,
        key: ApiKey.optional(),
        providerId: ProviderId.optional().describe(
          "Use this provider's saved key, if the address is its own",
        ),
      }),
    )
    .output(z.array(z.string())),

  beginSignIn: method('administer', 'POST /providers/{providerId}/sign-in', 'Start an OAuth sign-in')
    .input(
      ProviderReference.extend({ method: z.int(), answers: z.record(z.string(), z.string()).default({}) }),
    )
    .output(SignInStep),

  finishSignIn: method(
    'administer',
    'POST /providers/{providerId}/sign-in/finish',
    'Wait for a sign-in to end',
  )
    .input(ProviderReference.extend({ method: z.int(), code: z.string().trim().optional() }))
    .output(Provider),
};
