import type { BrowserTab } from '../../shared/domain/browser.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { answersTo, type Reach } from '../access/addresses.ts';

const SHOWN_LENGTH = 100;
/** These belong to no site, and so hold nobody's sign-in. */
const SITELESS = /^(?:$|about:(?:blank|srcdoc)|data:|chrome-error:)/;
const LOCAL_NAME = /^(?:localhost|[\d.]+|\[[\da-f:]+\])(?:[:/]|$)/i;

/** An address as people type it. */
export function completed(typed: string): string {
  if (/^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(typed)) return typed;
  return `${LOCAL_NAME.test(typed) ? 'http' : 'https'}://${typed}`;
}

export function offLimits(address: string): Problem {
  return new Problem('browserOffLimits', { address: address.slice(0, SHOWN_LENGTH) });
}

export interface Gateway {
  url: string;
  reach: Reach;
}

/** The sites that one conversation may use. */
export class Sites {
  readonly #gateway: () => Gateway;
  readonly #approved = new Set<string>();

  constructor(gateway: () => Gateway) {
    this.#gateway = gateway;
  }

  isGateway({ hostname, port, origin }: URL): boolean {
    const { url, reach } = this.#gateway();
    return origin === reach.publicUrl?.origin || (port === new URL(url).port && answersTo(reach, hostname));
  }

  /** Refuses what no approval could open. */
  check(address: string): URL {
    const url = webAddress(address);
    if (!url || this.isGateway(url)) throw offLimits(address);
    return url;
  }

  isApproved(address: string): boolean {
    return SITELESS.test(address) || this.#approved.has(hostOf(address));
  }

  approve(address: string): void {
    const url = webAddress(address);
    if (url && !this.isGateway(url)) this.#approved.add(url.host);
  }

  /** Of a site that is not approved, an agent learns only the name. */
  shown(tab: BrowserTab): BrowserTab {
    return this.isApproved(tab.url) ? tab : { id: tab.id, url: hostOf(tab.url), title: '(not approved yet)' };
  }
}

function webAddress(address: string): URL | undefined {
  const url = URL.parse(address.replace(/^blob:/, ''));
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

export function hostOf(address: string): string {
  return webAddress(address)?.host ?? '';
}
