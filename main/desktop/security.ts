import { session, shell, type WebContents } from 'electron';
import { messageOf } from '../../shared/problems/problem.ts';
import { warn } from '../cli/output.ts';
import { isOwnPage } from './page.ts';

/** Any other scheme could start a program or mount a share. */
const LINK_SCHEMES = ['http:', 'https:', 'mailto:'];

/** For Copy buttons, and for the socket to the host. */
const GRANTED_PERMISSIONS = ['clipboard-sanitized-write', 'loopback-network'];

export async function openLink(link: string): Promise<void> {
  const url = URL.parse(link);
  if (!url || !LINK_SCHEMES.includes(url.protocol)) {
    throw new Error('Only http, https and mailto links are opened. Copy this one if you trust it.');
  }
  await shell.openExternal(url.href);
}

export function restrictPermissions(): void {
  const isGranted = (permission: string, url: string): boolean =>
    GRANTED_PERMISSIONS.includes(permission) && isOwnPage(url);
  session.defaultSession.setPermissionCheckHandler((_contents, permission, origin) =>
    isGranted(permission, origin),
  );
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isGranted(permission, requestingUrl)),
  );
}

/** A window shows our page and nothing else. A link that asks for a new one goes to the user's browser. */
export function confineContents(contents: WebContents): void {
  contents.on('will-navigate', (event) => {
    if (!isOwnPage(event.url)) event.preventDefault();
  });
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(({ url }) => {
    openLink(url).catch((error: unknown) => warn(messageOf(error)));
    return { action: 'deny' };
  });
}
