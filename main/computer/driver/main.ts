import { messageOf, Problem } from '../../../shared/problems/problem.ts';
import type { Reply, Request } from '../driver.ts';

async function answer({ job, input }: Request): Promise<Reply> {
  // The native library needs some of the desktop's own, which a server may lack.
  const loaded = await import('./jobs.ts').catch((error: unknown) => messageOf(error));
  if (typeof loaded === 'string') {
    return { problem: new Problem('computerUnreachable', { detail: loaded.slice(0, 300) }).report };
  }
  try {
    return { result: await loaded.JOBS[job](input as never) };
  } catch (error) {
    return { problem: loaded.explained(job, error).report };
  }
}

process.on('message', (request: Request) => void answer(request).then((reply) => process.send?.(reply)));
// `exit` would wait for a native call that may never return.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
