import { hash } from 'node:crypto';
import type { CatalogueModel, CatalogueProvider } from '../../agents/provider-source.ts';
import {
  DEFAULT_CONTEXT_SIZE,
  type EndpointModel,
  type Model,
  type Provider,
  providerOf,
  type ProviderSetup,
} from '../../shared/domain/model.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import type { Catalogue } from './catalogue.ts';
import type { StoredProviders } from './provider-store.ts';

const ENDPOINT_EFFORTS = ['low', 'medium', 'high'];

/** The catalogue, the user's set-up and the environment, seen together at one moment. */
export class ProviderView {
  readonly #catalogue: Catalogue;
  readonly #stored: StoredProviders;
  readonly #environment: Environment;

  constructor(catalogue: Catalogue, stored: StoredProviders, environment: Environment) {
    this.#catalogue = catalogue;
    this.#stored = stored;
    this.#environment = environment;
  }

  /** Connected ones first, then by name. */
  providers(): Provider[] {
    return this.#ids()
      .map((id) => this.provider(id))
      .sort((a, b) => Number(!a.connection) - Number(!b.connection) || a.name.localeCompare(b.name, 'en'));
  }

  provider(id: string): Provider {
    const listed = this.#catalogue.get(id);
    const setup = this.#stored.setups.get(id);
    return {
      ...setup,
      id,
      name: listed?.name ?? id,
      origin: listed ? 'catalogue' : 'endpoint',
      connection: this.#connection(id),
      variables: listed?.variables ?? [],
      signInMethods: listed?.signInMethods ?? [],
      modelCount: modelsOf(listed, setup).length,
      offersFreeModels: listed?.offersFreeModels ?? false,
    };
  }

  models(): Model[] {
    return this.#connectedIds().flatMap((id) => this.#usableModels(id));
  }

  model(id: string): Model {
    const model = this.#usableModels(providerOf(id)).find((candidate) => candidate.id === id);
    if (!model) throw new Problem('modelUnknown', { model: id });
    return model;
  }

  setups(): Record<string, ProviderSetup> {
    return Object.fromEntries(this.#connectedIds().map((id) => [id, this.#stored.setups.get(id) ?? {}]));
  }

  hasOnlyEndpoints(): boolean {
    return !this.#connectedIds().some((id) => this.#catalogue.has(id));
  }

  savedKey(id: string): string | undefined {
    const credential = this.#stored.credentials.get(id);
    return credential?.type === 'key' ? credential.key : undefined;
  }

  /** The variables that hold a provider's key on this machine. */
  keyVariables(): string[] {
    const all = new Set([...this.#catalogue.values()].flatMap(({ variables }) => variables));
    return [...all].filter((name) => this.#environment[name]);
  }

  secrets(): string[] {
    const stored = [...this.#stored.credentials.values()].flatMap((credential) =>
      credential.type === 'key' ? [credential.key] : credential.tokens,
    );
    return [...stored, ...this.keyVariables().map((name) => this.#environment[name] ?? '')];
  }

  /** Changes when a running agent would need a restart. A sign-in's tokens are left out: the agent renews them. */
  revision(): string {
    const connections = this.#connectedIds().map((id) => [this.#connection(id), this.savedKey(id)]);
    return hash('sha256', JSON.stringify([this.setups(), connections]));
  }

  #ids(): string[] {
    return [...new Set([...this.#stored.setups.keys(), ...this.#catalogue.keys()])];
  }

  #connectedIds(): string[] {
    return this.#ids().filter((id) => this.#connection(id));
  }

  #connection(id: string): Provider['connection'] {
    const credential = this.#stored.credentials.get(id);
    if (credential) return credential.type;
    if (this.#catalogue.get(id)?.variables.some((name) => this.#environment[name])) return 'environment';
    return this.#stored.setups.has(id) ? 'keyless' : null;
  }

  #usableModels(providerId: string): Model[] {
    const connection = this.#connection(providerId);
    if (!connection) return [];
    const listed = this.#catalogue.get(providerId);
    const offersFree = listed?.offersFreeModels ?? false;
    return modelsOf(listed, this.#stored.setups.get(providerId))
      .map((model) => ({
        ...model,
        id: `${providerId}/${model.id}`,
        providerId,
        providerName: listed?.name ?? providerId,
        freeHosted: offersFree && model.price === null,
      }))
      .filter(({ freeHosted }) => freeHosted || !offersFree || connection !== 'keyless');
  }
}

/** The user's own entries come first, and win over the catalogue's. */
function modelsOf(listed: CatalogueProvider | undefined, setup: ProviderSetup | undefined): CatalogueModel[] {
  const catalogued = listed?.models ?? [];
  const own = new Map(setup?.models?.map((model) => [model.id, model]));
  return [
    ...own.values().map((model) =>
      describeOwnModel(
        model,
        catalogued.find(({ id }) => id === model.id),
      ),
    ),
    ...catalogued.filter(({ id }) => !own.has(id)),
  ];
}

function describeOwnModel(
  { id, contextSize, reasoning }: EndpointModel,
  listed?: CatalogueModel,
): CatalogueModel {
  const efforts = reasoning ? ENDPOINT_EFFORTS : [];
  return { id, name: id, efforts, price: null, ...listed, contextSize: contextSize ?? DEFAULT_CONTEXT_SIZE };
}
