import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { CLUSTER, MadeUpStudy, PROSE } from './support/made-up-study.ts';
import { connectMcp } from './support/mcp-client.ts';
import { Sandbox } from './support/sandbox.ts';
import { lacks } from './support/requirements.ts';

describe.skipIf(lacks('bubblewrap'))('studies and loops', () => {
  test('a Standard study goes from init to a passing hand-off, with no server', async () => {
    const sandbox = new Sandbox();
    const study = async (...args: string[]) => {
      const { code, stdout, stderr } = await sandbox.run(['study', ...args]);
      expect([code, stderr]).toEqual([0, '']);
      return stdout.trim();
    };
    const { stages } = await sandbox.json([
      'study',
      'init',
      '--title',
      'Mass',
      '--question',
      'Which is heavier?',
    ]);
    expect(stages[0]).toMatchObject({ name: 'framing', required: true, state: 'not-started' });
    expect(await sandbox.run(['study', 'handoff'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^study\/packets\/packet-\w+-draft\.md\n$/),
      stderr: expect.stringMatching(/review\.missing[^]*Not ready: framing, governance/),
    });

    sandbox.write({ ...PROSE, 'masses.csv': '5076\n3701\n' });
    const [source, plan] = await Promise.all([
      study(
        'source',
        'add',
        '--title',
        'A guide',
        '--location',
        'guide.pdf',
        '--year',
        '2014',
        '--version-label',
        '2',
      ),
      study(
        'plan',
        'add',
        '--objective',
        'Rank',
        '--test-oracle',
        'Order',
        '--acceptance-threshold',
        'Gentoo last',
        '--inputs',
        'masses.csv',
      ),
      study('search', 'add', '--query', 'mass', '--database', 'Crossref', '--reason', 'Prior work'),
      study(
        'dataset',
        'add',
        '--description',
        'Masses',
        '--location',
        'masses.csv',
        '--access-class',
        'Public',
      ),
    ]);
    await sandbox.run(['record', '--', 'sort', '-o', 'sorted.csv', 'masses.csv']);
    const result = await study('result', 'add', '--plan', plan, '--status', 'passed', '--run', 'sorted.csv');
    await study(
      'claim',
      'add',
      '--text',
      'Gentoos are',
      '--status',
      'observed',
      '--sources',
      source,
      '--experiments',
      result,
    );

    using made = new MadeUpStudy(sandbox.project, sandbox.stateDir);
    const approve = [
      'study',
      'approval',
      'add',
      '--plan',
      await made.add('computePlan', CLUSTER),
      '--scope',
      'Once',
    ];
    for (const env of [{ BENCHTOP_AGENT: 'opencode' }, { CLAUDECODE: '1' }, { BENCHTOP_RUN: 'run_1' }]) {
      expect(await sandbox.run(approve, { env })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Only a person'),
      });
    }
    await study(...approve.slice(1), '--expires', '2999-01-01');

    const packet = made.read(await study('handoff'));
    expect(packet).toMatch(
      /Nothing blocks a hand-off. The audit found 0 critical, 0 major, 0 notes[^]*8 of 8/,
    );
    expect(packet).toMatch(/preregistered[^]*Made by `sort -o sorted.csv masses.csv`[^]*## Environments/);
  });

  test('an MCP client keeps records and works a loop, whose gates the host runs', async () => {
    const sandbox = new Sandbox();
    sandbox.write({ 'masses.csv': '5076\n3701\n', 'report.md': 'The heaviest weighs 5,176.5 g.\n' });
    await sandbox.run(['record', '--', 'sort', '-o', 'sorted.csv', 'masses.csv']);
    const client = await connectMcp(sandbox, ['--tools', 'research'], { elicitation: {} });
    const asked: string[] = [];
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      asked.push(params.message);
      return { action: 'accept' };
    });
    const call = async (name: string, input = {}) => {
      const { isError, content } = await client.callTool({ name, arguments: input });
      return isError ? content[0].text : JSON.parse(content[0].text);
    };

    await call('study_set', { title: 'Mass', question: 'Which is heavier?', profile: 'quick' });
    const { id: plan } = await call('study_record', { kind: 'computePlan', fields: CLUSTER });
    expect(await call('study_record', { kind: 'approval', fields: { plan, scope: 'All' } })).toContain(
      'kind',
    );
    expect(await call('study_read', { kind: 'computePlan', find: 'BOOTSTRAP' })).toMatchObject({
      fields: expect.stringContaining('backend! (local|ssh'),
      records: [{ id: plan }],
    });
    expect(await call('study_handoff')).toMatchObject({ draft: true, gaps: ['framing', 'evidence'] });
    expect(await call('study_fork', { name: 'Females', reason: 'A subgroup' })).toMatchObject({
      name: 'Females',
    });

    const gates = [
      { name: 'sorted', check: 'command', target: 'sort -c sorted.csv' },
      { name: 'again', check: 'reproduce', target: 'sorted.csv' },
      { name: 'report', check: 'review', target: 'report.md' },
    ];
    await call('loop_start', { objective: 'A sound report', gates, capabilities: ['network'] });
    await call('loop_step', { plan: { action: 'Write it' } });
    await call('loop_step', { trace: { summary: 'Wrote it' } });
    const report = { gate: 'report', passed: true, evidence: 'Looks right' };
    expect(await call('loop_evaluate', { reports: [report] })).toContain('nobody can report');
    expect((await call('loop_evaluate')).gates.map(({ passed }) => passed)).toEqual([true, true, false]);
    expect(asked.join()).toMatch(/use: network[^]*sort -c sorted.csv[^]*sort -o/);
    expect(await call('loop_step', { decide: { decision: 'succeed' } })).toContain('`report` failed');

    sandbox.write({ 'report.md': 'Gentoos are the heaviest.\n' });
    expect(await sandbox.json(['loop', 'evaluate', 'report'])).toMatchObject({ phase: 'decide' });
    expect(await sandbox.json(['loop', 'decide', 'succeed'])).toMatchObject({ state: 'succeeded' });
    expect((await call('study_status')).study.stages.iteration).toBe('ready');
    const another = [
      'loop',
      'init',
      '--objective',
      'More',
      '--gate',
      'a=command:true',
      '--capability',
      'gpu',
    ];
    expect((await sandbox.run(another, { env: { CLAUDECODE: '1' } })).stderr).toContain('Only a person');
  });
});
