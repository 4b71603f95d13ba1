import { z } from 'zod';
import { Id } from './common.ts';

/** What a pane shows. Its `kind` owns the shape of `state`, so a pane of an unknown kind survives a save. */
export const Pane = z.object({
  kind: z.string(),
  state: z.record(z.string(), z.unknown()),
});
export type Pane = z.infer<typeof Pane>;

export const Screen = z.object({
  id: Id,
  name: z.string(),
  panes: z.record(Id, Pane),
  /** golden-layout's resolved configuration. It refers to panes by id. */
  arrangement: z.unknown(),
});
export type Screen = z.infer<typeof Screen>;

export const Layout = z.object({
  screens: z.array(Screen),
  activeScreen: Id.nullable(),
  activeProject: Id.nullable(),
  sidebar: z.object({ open: z.boolean(), width: z.number() }),
});
export type Layout = z.infer<typeof Layout>;

export const EMPTY_LAYOUT: Layout = {
  screens: [],
  activeScreen: null,
  activeProject: null,
  sidebar: { open: true, width: 248 },
};
