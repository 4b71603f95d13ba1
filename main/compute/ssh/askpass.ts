import { execFileSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import { isWindows } from '../../platform/paths.ts';
import { resourcePath } from '../../platform/resources.ts';

const HELPER = {
  SSH_ASKPASS: resourcePath('main/compute/resources/askpass.sh'),
  SSH_ASKPASS_REQUIRE: 'force',
};

/** Null gives up. */
export type Ask = (prompt: string, withdrawn: AbortSignal) => Promise<string | null>;

export interface Askpass extends Disposable {
  /** For `ssh`, which passes them on to its jump hosts. */
  variables: Record<string, string>;
}

/** A jump host's `ssh` is not told of `BatchMode`. With these it gives up at its first question, and leaves that file. */
export function unansweredVariables(mark: string): Record<string, string> {
  return isWindows ? {} : { ...HELPER, BENCHTOP_ASKED: mark };
}

/** Brings the questions of one `ssh` to `ask`. `parent` must be private. */
export function openAskpass(parent: string, ask: Ask): Askpass {
  using stack = new DisposableStack();
  const folder = stack.adopt(mkdtempSync(path.join(parent, 'askpass-')), (made) =>
    rmSync(made, { recursive: true }),
  );
  const openPipe = (name: string): number => {
    execFileSync('mkfifo', [path.join(folder, name)]);
    return openSync(path.join(folder, name), constants.O_RDWR | constants.O_NONBLOCK);
  };
  const answers = stack.adopt(openPipe('answers'), closeSync);
  const prompts = new Socket({ fd: openPipe('prompts'), readable: true, writable: false }).setEncoding(
    'utf8',
  );
  stack.defer(() => prompts.destroy());
  const closed = stack.adopt(new AbortController(), (controller) => controller.abort());

  const answer = async (prompt: string): Promise<void> => {
    const given = await ask(prompt.trim(), closed.signal);
    if (!closed.signal.aborted) writeSync(answers, given === null ? '\n' : `=${given.split('\n')[0]}\n`);
  };
  let pending = '';
  prompts.on('data', (text: string) => {
    const parts = (pending + text).split('\0');
    pending = parts.pop() ?? '';
    for (const prompt of parts) void answer(prompt);
  });

  const held = stack.move();
  return {
    variables: {
      ...HELPER,
      BENCHTOP_ASKPASS: folder,
    },
    [Symbol.dispose]: () => held.dispose(),
  };
}
