import { z } from 'zod';
import { Id } from './common.ts';

const MAX_PIXELS = 10_000;

/** `profile` is Benchtop's own, which keeps its sign-ins. `chrome` is the user's running browser. */
export const BrowserMode = z.enum(['profile', 'private', 'chrome', 'off']);
export type BrowserMode = z.infer<typeof BrowserMode>;

export const Address = z.string().trim().min(1).max(8000);

export const BrowserTab = z.object({ id: z.string().max(20), url: z.string(), title: z.string() });
export type BrowserTab = z.infer<typeof BrowserTab>;

export const PageDialog = z.object({ type: z.string(), message: z.string() });
export type PageDialog = z.infer<typeof PageDialog>;

/** The tabs of one conversation. A project has a set too, for people and for clients of `benchtop mcp`. */
export const Browsing = z.object({
  owner: Id.describe('A session, or the project'),
  projectId: Id,
  mode: BrowserMode,
  tabs: z.array(BrowserTab),
  current: BrowserTab.shape.id.nullable(),
  holder: z.enum(['agent', 'person']),
  request: z.string().nullable().describe('What the agent has asked a person to do, and waits for'),
  dialog: PageDialog.nullable(),
  downloaded: z.string().nullable().describe('The last file that a person downloaded into the project'),
  notDownloaded: z.string().nullable().describe('Its name instead, if it could not be saved'),
});
export type Browsing = z.infer<typeof Browsing>;

export const PagePicture = z.object({
  number: z.int(),
  jpeg: z.base64(),
  width: z.number().describe('Of the page, in its own pixels'),
  height: z.number(),
});
export type PagePicture = z.infer<typeof PagePicture>;

const Pixels = z.number().min(-MAX_PIXELS).max(MAX_PIXELS);
const Length = z.int().min(100).max(MAX_PIXELS);
const Point = z.object({ x: Pixels, y: Pixels });

/** What a person does to the page. */
export const Gesture = z.discriminatedUnion('type', [
  Point.extend({ type: z.enum(['move', 'down', 'up', 'tap']) }),
  Point.extend({ type: z.literal('wheel'), right: Pixels, down: Pixels }),
  z.object({ type: z.literal('text'), text: z.string().max(100_000) }),
  z.object({ type: z.literal('key'), key: z.string().max(40) }),
  z.object({ type: z.literal('resize'), width: Length, height: Length }),
  z.object({ type: z.literal('open'), url: Address }),
  z.object({ type: z.enum(['back', 'reload']) }),
  z.object({ type: z.enum(['show', 'close']), tab: BrowserTab.shape.id }),
  z.object({ type: z.literal('answer'), accept: z.boolean(), text: z.string().max(10_000).optional() }),
]);
export type Gesture = z.infer<typeof Gesture>;
