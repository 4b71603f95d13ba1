import { hasNote, type Layer, withNote } from '../../shared/domain/memory.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Services } from '../host/services.ts';
import { maskOf } from '../models/secret-mask.ts';
import type { RunningTurn } from '../turns/running-turn.ts';
import { refuseWhilePlanning } from '../turns/tool-caller.ts';
import { layerOf } from './handlers.ts';

/** An agent's addition. False if the memory has the note already. A client of `benchtop mcp` has no turn. */
export async function remember(
  services: Services,
  { projectId, turn }: { projectId: string; turn?: RunningTurn },
  wish: { note: string; layer: Layer },
): Promise<boolean> {
  refuseWhilePlanning(turn);
  if (turn?.request.unattended && wish.layer === 'global') throw new Problem('memoryUnattended');
  const note = maskOf((await services.models.view()).secrets())(wish.note);
  const layer = layerOf(services, wish.layer === 'project' ? projectId : undefined);
  const { text, enabled } = layer.read();
  if (!enabled) throw new Problem('memoryOff', { layer: layer.name });
  if (hasNote(text, note)) return false;
  layer.change((now) => withNote(now, note));
  turn?.emit({
    type: 'remembered',
    layer: layer.name,
    note,
    projectId: services.projects.originalOf(projectId),
  });
  services.changes.announce('memory');
  return true;
}
