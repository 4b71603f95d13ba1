import { expect } from 'vitest';
import type { Rig } from '../rig.ts';
import type { Workload } from '../worker.ts';
import { filler } from './filler.ts';

const FILES = 3;

/** Each save names the last acknowledged version as its base, so one that was lost makes the next a conflict. */
export function saves(rig: Rig): Workload {
  const saved = new Map<string, { text: string; sha256: string }>();
  let count = 0;
  return {
    name: 'saves',
    restMs: 200,
    async step() {
      const [path, text] = [`notes/${count % FILES}.txt`, filler(count)];
      const api = await rig.api();
      const saving = api.editor.save({
        projectId: rig.projectId,
        path,
        text,
        base: saved.get(path)?.sha256 ?? null,
      });
      rig.moments.emit('saves');
      saved.set(path, { text, ...(await saving) });
      count += 1;
    },
    async account() {
      for (const [path, { text }] of saved) expect(rig.readInProject(path), path).toBe(text);
      return { saves: count };
    },
  };
}

/** A draft is always the last one that was acknowledged, or a later one whose answer was lost. */
export async function drafts(rig: Rig): Promise<Workload> {
  const { id: sessionId } = await rig.host.api.sessions.create({ projectId: rig.projectId, agent: 'puppet' });
  let possible = [''];
  let count = 0;
  return {
    name: 'drafts',
    restMs: 200,
    async step(number) {
      const api = await rig.api();
      expect(possible).toContain((await api.layout.draft({ sessionId })).text);
      const text = filler(number);
      possible.push(text);
      const saving = api.layout.saveDraft({ sessionId, text });
      rig.moments.emit('drafts');
      await saving;
      possible = [text];
      count += 1;
    },
    async account() {
      expect(possible).toContain((await rig.host.api.layout.draft({ sessionId })).text);
      return { drafts: count };
    },
  };
}
