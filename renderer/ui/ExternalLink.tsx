import type { ReactNode } from 'react';
import { bridge } from '../host/native.ts';

export function isExternalUrl(url: string): boolean {
  return /^(https?:\/\/|mailto:)/i.test(url);
}

export function openExternally(url: string): void {
  if (!isExternalUrl(url)) return;
  if (bridge) void bridge.openLink(url);
  else window.open(url, '_blank', 'noreferrer');
}

/** Opens in the person's own browser. Any other kind of address stays text. */
export function ExternalLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  if (!isExternalUrl(href)) return children;
  return (
    <a
      href={href}
      title={href}
      target="_blank"
      rel="noreferrer"
      onClick={(event) => {
        if (!bridge) return;
        event.preventDefault();
        void bridge.openLink(href);
      }}
    >
      {children}
    </a>
  );
}
