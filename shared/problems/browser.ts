import type { ProblemDefinitions } from './definition.ts';

export const browserProblems = {
  browserOwnerUnknown: {
    kind: 'NOT_FOUND',
    text: '{{owner}} has no tabs. `benchtop browser ls` lists the conversations that have some.',
  },
  browserOff: {
    kind: 'CONFLICT',
    text: 'The browser is switched off. Choose one under Settings → Browser.',
  },
  browserMissing: {
    kind: 'CONFLICT',
    text: 'No Chrome, Edge, Brave or Chromium was found. Install one, or give its path under Settings → Browser.',
  },
  browserPathWrong: {
    kind: 'CONFLICT',
    text: 'There is no program at {{path}}. Correct the path under Settings → Browser, or clear it.',
  },
  browserNotStarted: {
    kind: 'BAD_GATEWAY',
    text: '{{path}} did not start: {{detail}}. Check it with `benchtop doctor`, or choose another under Settings → Browser.',
  },
  browserNotOffered: {
    kind: 'CONFLICT',
    text: 'Your Chrome is not running, or does not allow remote debugging. Open `chrome://inspect/#remote-debugging` in Chrome 144 or later, switch it on, and allow the connection when Chrome asks. It may need a restart.',
  },
  browserNotYours: {
    kind: 'CONFLICT',
    text: 'Only your own Chrome has tabs to give. Choose it under Settings → Browser.',
  },
  browserOffLimits: {
    kind: 'FORBIDDEN',
    text: "{{address}} is off limits. The browser opens http and https sites, and neither files nor Benchtop's own pages.",
  },
  browserSiteDenied: {
    kind: 'FORBIDDEN',
    text: 'The user did not allow {{host}}. Go on without that site.',
  },
  browserHasNoTab: {
    kind: 'CONFLICT',
    text: 'No tab is open: none was opened, or it was closed or left idle. Open an address first.',
  },
  browserClosed: {
    kind: 'CONFLICT',
    text: 'The page closed meanwhile: it or the browser crashed or was closed, or the settings changed. Open the address again.',
  },
  browserTabUnknown: {
    kind: 'NOT_FOUND',
    text: 'There is no tab {{id}}. It may have been closed: list the tabs again.',
  },
  browserTooManyTabs: {
    kind: 'TOO_MANY_REQUESTS',
    text: 'A conversation can have {{limit}} tabs. Close one first.',
  },
  browserHeld: {
    kind: 'CONFLICT',
    text: 'The user has taken over the browser. Wait for them with `browser_handover`.',
  },
  browserNotHeld: {
    kind: 'CONFLICT',
    text: 'The agent has the browser. Choose “Take over” first.',
  },
  browserDialogOpen: {
    kind: 'CONFLICT',
    text: 'The page waits on a dialog ({{type}}): “{{message}}”. Answer it with `browser_dialog`.',
  },
  browserHasNoDialog: {
    kind: 'CONFLICT',
    text: 'The page has no dialog open. One that is drawn in the page is in `browser_snapshot`.',
  },
  browserRefStale: {
    kind: 'NOT_FOUND',
    text: 'The page has no element {{ref}}, since it changed or never had one. Take a new `browser_snapshot`, and use its references.',
  },
  browserElementUnusable: {
    kind: 'CONFLICT',
    text: '{{ref}} cannot be used, as it is {{reason}}. Take a new `browser_snapshot` to see what is in the way.',
  },
  browserOptionUnknown: {
    kind: 'BAD_REQUEST',
    text: 'The list has no option “{{option}}”. Choose among: {{options}}.',
  },
  browserTooSlow: {
    kind: 'BAD_GATEWAY',
    text: '{{what}} took over {{seconds}} s, and was stopped. See how far it got with `browser_snapshot`, or raise the wait under Settings → Browser.',
  },
  browserPageUnreachable: {
    kind: 'BAD_GATEWAY',
    text: 'The page did not load ({{detail}}). Check the address and the network.',
  },
  browserWantsCredentials: {
    kind: 'CONFLICT',
    text: "The site asks for a name and password in the browser's own prompt, which Benchtop's browser cannot show. The user can sign in with their own Chrome, and choose it under Settings → Browser.",
  },
  browserShowsPdf: {
    kind: 'CONFLICT',
    text: 'The tab shows a PDF, which cannot be read as a page. Save it with `browser_download`, by its address.',
  },
  browserFailed: {
    kind: 'BAD_GATEWAY',
    text: 'The browser could not do that: {{detail}}. Take a new `browser_snapshot`, or open the page again.',
  },
  browserHasNoTable: {
    kind: 'NOT_FOUND',
    text: 'There is no table with rows there. Find it in `browser_snapshot` and give its reference, or read the page with `browser_text`.',
  },
  browserTableTooLarge: {
    kind: 'PAYLOAD_TOO_LARGE',
    text: "The table has over {{limit}} cells. Use the site's own download instead.",
  },
  browserTableNotOurs: {
    kind: 'CONFLICT',
    text: 'Rows cannot be added to {{path}}, which is not a table as the browser saved it. Save to a new file, and join the two in a script.',
  },
  browserTableDiffers: {
    kind: 'CONFLICT',
    text: '{{path}} has other columns than this table: {{columns}}. Save to a new file.',
  },
  browserTableRepeated: {
    kind: 'CONFLICT',
    text: '{{path}} already has exactly these rows. Either that was the last page, or the next has not appeared: wait for it with `browser_wait`.',
  },
  browserDownloadFailed: {
    kind: 'BAD_GATEWAY',
    text: 'The download of {{name}} broke off, and nothing was saved. Try again.',
  },
  browserNothingToDownload: {
    kind: 'CONFLICT',
    text: 'That opened a page, and not a download. Look at it with `browser_snapshot`: it may ask for a sign-in.',
  },
} as const satisfies ProblemDefinitions;
