import { expect } from 'vitest';
import type { Rig } from '../rig.ts';
import { setback, type Workload } from '../worker.ts';

/** A shell with a job in the background. Only the keeper's death may replace it. */
export async function terminal(rig: Rig): Promise<Workload> {
  const { id: terminalId } = await rig.host.api.terminals.create({ projectId: rig.projectId });
  let shell: string | null = null;
  let answers: string[] = [];
  let count = 0;
  return {
    name: 'terminal',
    restMs: 200,
    async step(number) {
      const { terminals } = await rig.api();
      const text = `[ "$!" ] || { sleep 86400 & }; echo "answer $((${number}))."`;
      const typing = terminals.send({ terminalId, text });
      rig.moments.emit('terminal');
      await typing;
      const answer = `answer ${number}.`;
      await rig.until(answer, async () => {
        const shown = await terminals.read({ terminalId });
        const [{ revivedAt }] = await terminals.list();
        if (revivedAt === shell) return shown.text.includes(answer);
        [shell, answers] = [revivedAt, []];
        throw setback({ code: 'shellLost', message: 'The terminal has a new shell.' });
      });
      answers.push(answer);
      count += 1;
    },
    async account() {
      const { text } = await rig.host.api.terminals.read({ terminalId, lines: 10_000 });
      expect(answers.filter((answer) => !text.includes(answer))).toEqual([]);
      return { terminalLines: count };
    },
  };
}
