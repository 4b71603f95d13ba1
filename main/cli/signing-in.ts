import type { Api } from '../../shared/api/contract.ts';
import type { SignInPrompt } from '../../shared/domain/machine.ts';
import { settlesWithin } from '../host/waiting.ts';
import { confirm } from './confirm.ts';
import { warn } from './output.ts';
import { askUnseen } from './password.ts';

const POLL_MS = 200;

/** Makes a call that may have to sign in to a machine. At a terminal, what `ssh` asks meanwhile is asked there. */
export async function signingIn<Result>(
  api: Api,
  call: (mayAsk: boolean) => Promise<Result>,
): Promise<Result> {
  const result = call(Boolean(process.stdin.isTTY));
  while (process.stdin.isTTY && !(await settlesWithin(result, POLL_MS))) {
    const [prompt] = await api.machines.prompts();
    if (!prompt) continue;
    const secret = await ask(prompt);
    // A window may have answered first, and the call's own result tells what came of it.
    await Promise.allSettled([api.machines.answer({ id: prompt.id, secret })]);
  }
  return result;
}

async function ask({ kind, text }: SignInPrompt): Promise<string | null> {
  warn(text);
  if (kind === 'hostKey') return (await confirm('Trust this key?')) ? 'yes' : 'no';
  return askUnseen('> ').catch(() => null);
}
