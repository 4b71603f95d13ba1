import { MAX_INPUT_LENGTH } from '../../../shared/domain/terminal.ts';
import { api } from '../../host/connection.ts';

/** Sends one request at a time, so that keys arrive in order. What a lost connection drops is not typed late. */
export function inputQueue(
  terminalId: string,
  onError: (error: unknown) => void,
): (data: string, binary?: boolean) => void {
  const waiting: { data: string; binary: boolean }[] = [];
  let isSending = false;

  async function flush(): Promise<void> {
    isSending = true;
    try {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        // Never between the halves of one character.
        const end = MAX_INPUT_LENGTH - Number(/[\uDC00-\uDFFF]/.test(next.data.charAt(MAX_INPUT_LENGTH)));
        if (next.data.length > end) waiting.unshift({ ...next, data: next.data.slice(end) });
        await api.terminals.write({ terminalId, ...next, data: next.data.slice(0, end) });
      }
    } catch (error) {
      waiting.length = 0;
      onError(error);
    } finally {
      isSending = false;
    }
  }

  return (data, binary = false) => {
    const last = waiting.at(-1);
    if (last?.binary === binary) last.data += data;
    else waiting.push({ data, binary });
    if (!isSending) void flush();
  };
}
