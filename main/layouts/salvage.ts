import { z } from 'zod';
import { Id, newId } from '../../shared/domain/common.ts';
import {
  EMPTY_LAYOUT,
  FIRST_SCREEN,
  Layout,
  MAX_PANES,
  MAX_SCREENS,
  MAX_STATE_LENGTH,
  Pane,
  Screen,
} from '../../shared/domain/layout.ts';
import { nestsTooDeeply, withSoundScreens } from '../../shared/layout/soundness.ts';
import { parseJson } from '../store/json.ts';

/** A pane as it is stored, unless its state nests. */
const STORED_PANE = /"([\w-]+)":\s*(\{\s*"kind":\s*"\w+",\s*"state":\s*\{[^{}]*\}\s*\})/g;

const LooseScreen = z.object({
  id: Id.catch(() => newId('scr')),
  name: Screen.shape.name.catch(FIRST_SCREEN.name),
  panes: z.record(z.string(), z.unknown()),
  arrangement: Screen.shape.arrangement.catch(null),
});

const LooseLayout = z.object({
  screens: z.array(LooseScreen.nullable().catch(null)),
  activeScreen: Layout.shape.activeScreen.catch(null),
  activeProject: Layout.shape.activeProject.catch(null),
  sidebar: Layout.shape.sidebar.catch(EMPTY_LAYOUT.sidebar),
});

function panesInText(text: string): Record<string, unknown> {
  const [open = ''] = text.split('"closedPanes"');
  return Object.fromEntries(
    [...open.matchAll(STORED_PANE)].map(([, id, pane = '']) => [id, parseJson(pane)]),
  );
}

/** All that can be kept of a damaged layout. Where an arrangement is lost, its panes become tabs. */
export function salvage(text: string): Layout {
  const found: z.infer<typeof LooseLayout> = LooseLayout.safeParse(parseJson(text)).data ?? {
    ...EMPTY_LAYOUT,
    screens: [{ ...FIRST_SCREEN, panes: panesInText(text) }],
  };
  let room = MAX_PANES;
  const screens = found.screens
    .filter((screen) => screen !== null)
    .slice(0, MAX_SCREENS)
    .map((screen) => {
      const panes = Object.entries(screen.panes)
        .flatMap(([id, stored]) => {
          const pane = Pane.safeParse(stored).data;
          const fits = pane && !nestsTooDeeply(pane) && JSON.stringify(pane.state).length <= MAX_STATE_LENGTH;
          return fits && Id.safeParse(id).success ? [[id, pane] as const] : [];
        })
        .slice(0, room);
      room -= panes.length;
      return { ...screen, panes: Object.fromEntries(panes) };
    });
  return withSoundScreens({ ...EMPTY_LAYOUT, ...found, screens });
}
