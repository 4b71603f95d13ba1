import { z } from 'zod';
import { Id, ProblemReportSchema } from './common.ts';

export const MAX_SCREENS = 50;
export const MAX_PANES = 500;
/** Splits within splits. */
export const MAX_DEPTH = 12;
export const MAX_NAME_LENGTH = 80;
/** Of one pane's state, as JSON. */
export const MAX_STATE_LENGTH = 20_000;
/** Far deeper state could be saved, but not sent back. */
export const MAX_STATE_LEVELS = 200;
/** How many closed panes, and how many closed Screens, can be reopened. */
export const MAX_CLOSED = 20;

/** What a pane shows. Its `kind` owns the shape of `state`, so a pane of an unknown kind survives a save. */
export const Pane = z.object({
  kind: z.string().max(80),
  state: z.record(z.string(), z.unknown()),
});
export type Pane = z.infer<typeof Pane>;

/** The kind of a place that is still to be filled. The next pane to join it takes it over. */
export const EMPTY_KIND = 'empty';

const Size = z.number().positive().max(100).describe('Its share of the split that holds it, in percent');

const Stack = z.object({ type: z.literal('stack'), size: Size, panes: z.array(Id), active: Id });
export type Stack = z.infer<typeof Stack>;

export interface Split {
  type: 'row' | 'column';
  size: number;
  children: Tile[];
}

export type Tile = Stack | Split;

function tileOfDepth(depth: number): z.ZodType<Tile> {
  if (depth === 0) {
    return Stack.extend({ type: z.literal('stack', `splits can be nested ${MAX_DEPTH} deep`) });
  }
  const children = z.array(tileOfDepth(depth - 1));
  return z.discriminatedUnion('type', [
    Stack,
    z.object({ type: z.enum(['row', 'column']), size: Size, children }),
  ]);
}

export const Tile = tileOfDepth(MAX_DEPTH);

export const EDGES = ['left', 'right', 'top', 'bottom'] as const;
export type Edge = (typeof EDGES)[number];

export const Place = z.object({
  /** A pane, which stands for its stack. Without one, the side is that of the whole Screen. */
  beside: Id.optional(),
  side: z.enum([...EDGES, 'centre']),
  /** In the centre, the tab to go before. */
  before: Id.optional(),
  /** At an edge, how much of the room to take, in percent. */
  share: z.number().positive().lt(100).optional(),
});
export type Place = z.infer<typeof Place>;

export const Screen = z.object({
  id: Id,
  name: z.string().max(MAX_NAME_LENGTH),
  panes: z.record(Id, Pane),
  arrangement: Tile.nullable().describe('Panes that it leaves out become tabs of the first stack'),
  maximised: Id.optional().describe('A pane whose stack fills the Screen'),
});
export type Screen = z.infer<typeof Screen>;

const ClosedPane = z.object({ paneId: Id, pane: Pane, screenId: Id, place: Place });

export const Layout = z.object({
  revision: z.int().min(0).describe('Goes up with each save. A save must name the present one'),
  screens: z.array(Screen),
  activeScreen: Id.nullable().describe('What a window shows when it opens'),
  summonses: z.int().min(0).describe('Add one to make the open windows show the active Screen too'),
  activeProject: Id.nullable(),
  sidebar: z.object({ open: z.boolean(), width: z.number() }),
  /** The latest is last. */
  closedPanes: z.array(ClosedPane).max(MAX_CLOSED),
  closedScreens: z.array(z.object({ screen: Screen, index: z.int().min(0) })).max(MAX_CLOSED),
  /** What became of a damaged layout, until somebody has read it. */
  notice: ProblemReportSchema.nullable(),
});
export type Layout = z.infer<typeof Layout>;

export const FIRST_SCREEN: Screen = { id: 'main', name: 'Main', panes: {}, arrangement: null };

export const EMPTY_LAYOUT: Layout = {
  revision: 0,
  screens: [FIRST_SCREEN],
  activeScreen: null,
  summonses: 0,
  activeProject: null,
  sidebar: { open: true, width: 248 },
  closedPanes: [],
  closedScreens: [],
  notice: null,
};
