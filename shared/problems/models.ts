import type { ProblemDefinitions } from './definition.ts';

export const modelProblems = {
  modelNotChosen: {
    kind: 'CONFLICT',
    text: 'No model is chosen. Pick one under Settings → Models, or run `benchtop auth set` and `benchtop model set`.',
  },
  modelUnknown: {
    kind: 'NOT_FOUND',
    text: 'No connected provider offers {{model}}. Pick another under Settings → Models, or see `benchtop model ls`.',
  },
  effortUnknown: {
    kind: 'BAD_REQUEST',
    text: '{{model}} has no effort "{{effort}}". Choose one of: {{known}}.',
  },
  modelKeyRefused: {
    kind: 'BAD_GATEWAY',
    text: '{{provider}} refused the key or sign-in ({{detail}}). Enter it again under Settings → Models, or with `benchtop auth set`.',
  },
  modelRateLimited: {
    kind: 'BAD_GATEWAY',
    text: '{{provider}} is limiting your requests ({{detail}}). Wait a minute and try again, check your quota, or choose another model.',
  },
  modelUnreachable: {
    kind: 'BAD_GATEWAY',
    text: '{{provider}} could not be reached, or the connection broke ({{detail}}). Check your network and that the server is running, then try again.',
  },
  modelCutShort: {
    kind: 'BAD_GATEWAY',
    text: "The reply from {{provider}} was cut short, so it is incomplete. Try again; if it keeps happening, check the server's address and that it streams.",
  },
  modelFailed: {
    kind: 'BAD_GATEWAY',
    text: '{{provider}} turned down the request ({{detail}}). Try again later, or check the model under Settings → Models.',
  },
  modelRetrying: {
    kind: 'BAD_GATEWAY',
    text: 'The request to {{provider}} failed ({{detail}}). Trying again in {{seconds}} s.',
  },
  modelOutputLimit: {
    kind: 'BAD_GATEWAY',
    text: 'The model reached its limit before it finished. Ask it to go on, or for less at a time.',
  },
  modelDeclined: {
    kind: 'BAD_GATEWAY',
    text: 'The model declined to answer. Reword the message, or choose another model.',
  },
  modelSilent: {
    kind: 'BAD_GATEWAY',
    text: 'The model ended the turn without a reply. Try again, or choose another model.',
  },
  modelUsesNoTools: {
    kind: 'BAD_GATEWAY',
    text: 'The model answered but did not call the tool that it was asked to, so it cannot write or run code. Choose a model that supports tools, or turn tool calling on in its server.',
  },
  modelTestTimedOut: {
    kind: 'BAD_GATEWAY',
    text: 'The model did not finish the test within {{seconds}} seconds. If its server is still loading it, test again.',
  },
  providerUnknown: {
    kind: 'NOT_FOUND',
    text: '"{{provider}}" is not in the catalogue. Check the spelling, or give its address (--base-url) to add it as an OpenAI-compatible endpoint.',
  },
  providerNotConnected: {
    kind: 'NOT_FOUND',
    text: '"{{provider}}" is not connected. `benchtop auth ls` lists the providers that are.',
  },
  providerNeedsKey: {
    kind: 'BAD_REQUEST',
    text: '{{provider}} needs an API key. Enter one (--key), or sign in under Settings → Models.',
  },
  endpointUnreachable: {
    kind: 'BAD_GATEWAY',
    text: 'Nothing answers at {{url}} ({{detail}}). Check the address, and that the server is running.',
  },
  endpointListsNoModels: {
    kind: 'BAD_GATEWAY',
    text: '{{url}} lists no models ({{detail}}). Check the address, which usually ends in /v1, or name the models yourself (--models).',
  },
  signInFailed: {
    kind: 'BAD_GATEWAY',
    text: 'Signing in to {{provider}} failed ({{detail}}). Check your network and start again, or use an API key.',
  },
  signInNotStarted: {
    kind: 'CONFLICT',
    text: 'No sign-in to {{provider}} is under way; it may have expired. Start it again.',
  },
} as const satisfies ProblemDefinitions;
