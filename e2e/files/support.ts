import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { Sandbox, type Server } from '../support/sandbox.ts';

export const refusal = (code: string) => ({ data: { code } });

export function fileIn(sandbox: Sandbox, name: string): string {
  return path.join(sandbox.project, name);
}

export function textIn(sandbox: Sandbox, name: string): string {
  return readFileSync(fileIn(sandbox, name), 'utf8');
}

/** One host and project for a file's tests. It is filled in before the first. */
export function sharedProject() {
  const shared = {} as { sandbox: Sandbox; server: Server; api: Server['api']; projectId: string };
  const cleanUps = new AsyncDisposableStack();
  beforeAll(async () => {
    const sandbox = new Sandbox((cleanUp) => cleanUps.defer(cleanUp));
    const server = await sandbox.serve();
    const { id: projectId } = await server.api.projects.open({ path: sandbox.project });
    Object.assign(shared, { sandbox, server, api: server.api, projectId });
  });
  afterAll(() => cleanUps.disposeAsync());
  return shared;
}
