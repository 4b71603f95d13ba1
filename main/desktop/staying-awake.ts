import { powerSaveBlocker } from 'electron';

const CHECK_MS = 1000;

/** Keeps the computer from falling asleep by itself over unattended work. Its screen may still turn off. */
export function stayAwakeWhile(isWorking: () => Promise<boolean>): void {
  let blocker: number | undefined;
  const check = async (): Promise<void> => {
    if (await isWorking()) {
      blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  };
  setInterval(() => void check(), CHECK_MS).unref();
}
