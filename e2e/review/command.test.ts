import { describe, expect, test } from 'vitest';
import { read, shell } from '../provenance/support.ts';
import { lacks } from '../support/requirements.ts';
import { Sandbox } from '../support/sandbox.ts';
import { recordEnzyme, REPORT } from './enzyme.ts';
import { brief } from './support.ts';

describe.skipIf(lacks('python'))('benchtop review', () => {
  test('a true report is clean, as text and as a PDF, and a wrong digit fails it', async () => {
    const sandbox = new Sandbox();
    await recordEnzyme(sandbox);
    const clean = await sandbox.run(['review', 'report.md', '--numbers']);
    expect(clean).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('No findings. 10 of 10 numbers traced'),
    });
    expect(clean.stdout).toMatch(/report.md:5 +141.6 +traced +results.json \(treated.mean\), run run_/);
    expect(clean.stdout).toContain('cannot tell whether the science is correct');

    sandbox.write({ 'report.md': REPORT.replace('110.7 in', '110.9 in') });
    await sandbox.run(['compile', 'report.md']);
    const [text, pdf] = await Promise.all(
      ['report.md', 'report.pdf'].map((file) => sandbox.run(['review', file, '--json'])),
    );
    expect([text.code, pdf.code]).toEqual([1, 1]);
    expect(brief(JSON.parse(text.stdout))).toEqual(['5 error number.untraced']);
    expect(JSON.parse(pdf.stdout)).toMatchObject({
      findings: [{ page: 1, message: expect.stringMatching(/^110.9 .*nearest is 110.727/) }],
      figures: [{ file: 'rates.svg', state: 'current' }],
    });
  });

  test('only a person dismisses a finding, with a reason, until its sentence changes', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'a.md': 'The room was at 21.3 °C.' });
    const review = (...flags: string[]) => sandbox.run(['review', 'a.md', '--json', ...flags]);
    const [{ id }] = JSON.parse((await review()).stdout).findings;
    const dismiss = ['--dismiss', id, '--reason', 'Read from the thermometer'];
    const [bare, byAgent] = await Promise.all([
      review('--dismiss', id),
      sandbox.run(['review', 'a.md', ...dismiss], { env: { BENCHTOP_AGENT: '1' } }),
    ]);
    expect([bare.stderr, byAgent.stderr]).toEqual([
      expect.stringContaining('give a reason'),
      expect.stringMatching(/person|user/),
    ]);
    expect((await review(...dismiss)).code).toBe(0);

    sandbox.write({ 'a.md': '# Methods\n\nThe room was at 21.3 °C. The bath was at 21.3 °C.' });
    expect(JSON.parse((await review()).stdout)).toMatchObject({
      findings: [{ line: 3 }],
      dismissed: [{ id, line: 3, reason: 'Read from the thermometer' }],
    });
    expect((await sandbox.json(['verify'])).ok).toBe(true);
  });

  test('--reproduce finds the figure that does not come out the same', async () => {
    const sandbox = new Sandbox();
    await shell(sandbox, 'echo steady > steady.png');
    await shell(sandbox, 'head -c 16 /dev/urandom > noisy.png');
    sandbox.write({ 'a.md': '![](steady.png)\n![](noisy.png)' });
    const review = JSON.parse((await sandbox.run(['review', 'a.md', '--reproduce', '--json'])).stdout);
    expect(brief(review)).toEqual(['2 error figure.unreproduced']);
    expect(review.figures.map(({ verdict }) => verdict)).toEqual(['identical', 'different']);
    expect(read(sandbox, 'steady.png')).toBe('steady\n');
  });
});
