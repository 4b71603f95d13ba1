import { type Model, type Provider, providerOf, type ProviderSetup } from '../../shared/domain/model.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { ChangeFeed } from '../host/change-feed.ts';
import type { Environment } from '../platform/environment.ts';
import { readSettings, updateSettings } from '../settings/settings-store.ts';
import { type Catalogue, readCatalogue } from './catalogue.ts';
import { discoverModels } from './endpoint.ts';
import { readProviders, saveKey, saveSetup } from './provider-store.ts';
import { ProviderView } from './provider-view.ts';

interface Dependencies {
  stateDir: string;
  environment: Promise<Environment>;
  changes: ChangeFeed;
}

export interface ProviderChange extends ProviderSetup {
  providerId: string;
  key?: string;
}

export class ModelService {
  readonly #dependencies: Dependencies;
  #catalogue: Catalogue | undefined;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  async view(): Promise<ProviderView> {
    const { stateDir, environment } = this.#dependencies;
    this.#catalogue ??= readCatalogue();
    const variables = await environment;
    return new ProviderView(this.#catalogue, readProviders(stateDir), variables);
  }

  defaultModel(): string | null {
    return readSettings(this.#dependencies.stateDir).defaultModel;
  }

  /** The chosen model, else the default. There is no further fallback: a person decides where their data goes. */
  async resolve(chosen: string | null | undefined): Promise<Model> {
    const id = chosen ?? this.defaultModel();
    if (!id) throw new Problem('modelNotChosen');
    return (await this.view()).model(id);
  }

  async setDefault(id: string): Promise<void> {
    await this.resolve(id);
    updateSettings(this.#dependencies.stateDir, { defaultModel: id });
    this.announce();
  }

  async connect({ providerId, key, ...change }: ProviderChange): Promise<Provider> {
    const view = await this.view();
    const before = view.provider(providerId);
    const baseUrl = change.baseUrl ?? before.baseUrl;
    let models = change.models ?? before.models;
    if (before.origin === 'endpoint') {
      if (!baseUrl) throw new Problem('providerUnknown', { provider: providerId });
      if (!models?.length) {
        models = (await discoverModels(baseUrl, key ?? view.savedKey(providerId))).map((id) => ({ id }));
      }
    } else if (!key && !baseUrl && !before.connection && !before.offersFreeModels) {
      throw new Problem('providerNeedsKey', { provider: before.name });
    }

    const { stateDir } = this.#dependencies;
    if (key) saveKey(stateDir, providerId, key);
    saveSetup(stateDir, providerId, { baseUrl, models });
    this.announce();
    return (await this.view()).provider(providerId);
  }

  disconnect(providerId: string): void {
    const { stateDir } = this.#dependencies;
    saveKey(stateDir, providerId, null);
    saveSetup(stateDir, providerId, null);
    if (providerOf(this.defaultModel() ?? '') === providerId) {
      updateSettings(stateDir, { defaultModel: null });
    }
    this.announce();
  }

  /** A saved key goes only to the address that it was saved with. */
  async discover({
    baseUrl,
    key,
    providerId,
  }: {
    baseUrl: string;
    key?: string;
    providerId?: string;
  }): Promise<string[]> {
    const view = await this.view();
    const isOwnAddress = providerId !== undefined && view.provider(providerId).baseUrl === baseUrl;
    return discoverModels(baseUrl, key ?? (isOwnAddress ? view.savedKey(providerId) : undefined));
  }

  announce(): void {
    this.#dependencies.changes.announce('models');
    this.#dependencies.changes.announce('settings');
  }
}
