import { z } from 'zod';
import { ProblemReportSchema } from './common.ts';

export const ProviderId = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9._-]{0,63}$/,
    'a provider name has only lower-case letters, digits, ".", "-" and "_"',
  );

export const ModelId = z
  .string()
  .max(300)
  .regex(/^[^/\s]+\/\S.*$/, 'a model is written PROVIDER/MODEL');

export const Model = z.object({
  id: ModelId,
  name: z.string(),
  providerId: z.string(),
  providerName: z.string(),
  contextSize: z.int(),
  /** Levels of reasoning effort. Empty for a model that has none. */
  efforts: z.array(z.string()),
  /** US dollars per million tokens, where known. */
  price: z.object({ input: z.number(), output: z.number() }).nullable(),
  /** Hosted free of charge by a third party, which receives whatever the agent reads. */
  freeHosted: z.boolean(),
});
export type Model = z.infer<typeof Model>;

export const SignInPrompt = z.object({
  key: z.string(),
  message: z.string(),
  placeholder: z.string().optional(),
  /** Present when the answer is a choice. */
  options: z.array(z.object({ label: z.string(), value: z.string() })).optional(),
  /** Asked only when an earlier answer has (`eq`) or has not (`neq`) this value. */
  when: z.object({ key: z.string(), op: z.enum(['eq', 'neq']), value: z.string() }).optional(),
});
export type SignInPrompt = z.infer<typeof SignInPrompt>;

export const SignInMethod = z.object({ index: z.int(), label: z.string(), prompts: z.array(SignInPrompt) });
export type SignInMethod = z.infer<typeof SignInMethod>;

export const SignInStep = z.object({
  url: z.string(),
  instructions: z.string(),
  /** Whether the person must paste a code back. Otherwise finishing waits for the provider. */
  needsCode: z.boolean(),
});
export type SignInStep = z.infer<typeof SignInStep>;

export const EndpointModel = z.object({
  id: z.string().trim().min(1).max(200),
  contextSize: z.int().min(1024).max(100_000_000).optional(),
  reasoning: z.boolean().optional(),
});
export type EndpointModel = z.infer<typeof EndpointModel>;

export const BaseUrl = z.url({
  protocol: /^https?$/,
  error: 'an address starts with http:// or https://, such as http://localhost:11434/v1',
});

/** The part of a provider's set-up that is not secret. */
export const ProviderSetup = z.object({
  baseUrl: BaseUrl.optional(),
  models: z.array(EndpointModel).max(1000).optional(),
});
export type ProviderSetup = z.infer<typeof ProviderSetup>;

export const Provider = ProviderSetup.extend({
  id: z.string(),
  name: z.string(),
  /** `endpoint` is an OpenAI-compatible server that the user added. */
  origin: z.enum(['catalogue', 'endpoint']),
  /** How it is connected, or null. `keyless` is an endpoint without a key, or the free hosted models. */
  connection: z.enum(['key', 'sign-in', 'environment', 'keyless']).nullable(),
  /** Environment variables that also supply the key. */
  variables: z.array(z.string()),
  signInMethods: z.array(SignInMethod),
  modelCount: z.int(),
  offersFreeModels: z.boolean(),
});
export type Provider = z.infer<typeof Provider>;

export const ModelTest = z.object({
  ok: z.boolean(),
  streams: z.boolean(),
  callsTools: z.boolean(),
  durationMs: z.number(),
  problem: ProblemReportSchema.nullable(),
});
export type ModelTest = z.infer<typeof ModelTest>;

export function providerOf(modelId: string): string {
  return modelId.slice(0, modelId.indexOf('/'));
}

/** Assumed for an endpoint's model until the user says otherwise. Near it, the agent summarises the conversation. */
export const DEFAULT_CONTEXT_SIZE = 128_000;
