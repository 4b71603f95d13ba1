import type { AgentDescriptor } from './descriptor.ts';
import { opencode } from './opencode/descriptor.ts';
import { opencodeProviders } from './opencode/providers.ts';
import type { ProviderSource } from './provider-source.ts';

export const AGENTS: readonly AgentDescriptor[] = [opencode];

/** Bundled, so it is always there. The models in Settings are its models. */
export const DEFAULT_AGENT: AgentDescriptor = opencode;
export const PROVIDER_SOURCE: ProviderSource = opencodeProviders;
