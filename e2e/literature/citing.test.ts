import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { answerOf } from '../../shared/domain/transcript.ts';
import { textOfPdf } from '../manuscripts/support.ts';
import { lacks } from '../support/requirements.ts';
import { startWorkbench } from '../support/workbench.ts';
import { DATA_SET, PAPERS, ScriptedServices } from './services.ts';

describe.skipIf(lacks('latex', 'poppler'))('from a search to a paper', () => {
  test('the real OpenCode searches, imports and cites, and the command and an MCP client see the same library', async () => {
    const { sandbox, server, model, chat: startChat } = await startWorkbench();
    using services = await ScriptedServices.start();
    await services.standInFor(server.api);
    const chat = await startChat();
    let calls = 0;
    const calling = (tool: string, input: object): string => {
      const cue = `call number ${(calls += 1)}.`;
      model.on(cue, { call: [tool, input] }, { say: (result) => result });
      return cue;
    };

    services.overrides.arxiv = () => ({ status: 500, body: '' });
    const found = JSON.parse(
      answerOf(await chat.say(calling('benchtop_literature_search', { query: 'puromycin' }))),
    );
    expect(found.sources).toMatchObject({ crossref: '4 of 4', arxiv: expect.stringContaining('in trouble') });
    expect(found.works.slice(0, 2)).toMatchObject([{ number: 1, id: PAPERS.open.doi }, { retracted: true }]);
    await chat.send(
      calling('benchtop_literature_import', { search: found.search, numbers: [1], ids: [PAPERS.closed.doi] }),
    );
    await chat.decide('always');
    const [first, second] = JSON.parse(answerOf(await chat.finished())).entries.map(({ key }) => key);
    expect(answerOf(await chat.say(calling('benchtop_literature_read', { key: first })))).toContain(
      'Golgi membranes',
    );
    const fetched = await sandbox.json(['trace', `literature/texts/${first}.txt`]);
    expect(fetched.download.actor).toMatchObject({ session: chat.sessionId });
    const content = `---\nbibliography: references.bib\n---\nIt works [@${first}; @${second}].\n`;
    await chat.say(calling('write', { filePath: path.join(sandbox.project, 'paper.md'), content }));
    expect((await sandbox.json(['trace', 'references.bib'])).writtenBy).toMatchObject({
      session: chat.sessionId,
    });

    sandbox.write({
      'article.tex': String.raw`\documentclass{article}\begin{document}\cite{${first},${second}}\bibliographystyle{plain}\bibliography{references}\end{document}`,
    });
    for (const source of ['paper.md', 'article.tex']) {
      const { pdf, diagnostics } = await sandbox.json(['compile', source]);
      const text = textOfPdf(sandbox, pdf).replaceAll(/\s+/g, ' ');
      expect(diagnostics).toEqual([]);
      for (const words of [
        'α-galactosyl',
        'Rates & ratios: 100% of puromycin in {TeX}',
        '\\input{x}',
        'van Writer',
      ]) {
        expect(text).toContain(words);
      }
      expect(text).not.toMatch(/(?<!van )Writer/);
    }

    const searched = await sandbox.json([
      'literature',
      'search',
      'puromycin',
      '--source',
      'Europe PMC',
      '--limit',
      '1',
    ]);
    expect(searched).toMatchObject({
      works: [{ pmid: PAPERS.open.pmid }],
      sources: [{ source: 'europepmc' }],
    });
    expect(await sandbox.json(['literature', 'get', PAPERS.retracted.doi])).toMatchObject({
      year: 2015,
      retracted: true,
    });
    expect(await sandbox.run(['literature', 'search', 'puromycin', '--source', 'arxiv'])).toMatchObject({
      code: 1,
      stdout: '',
    });
    const outside = path.join(sandbox.home, 'mine.bib');
    writeFileSync(outside, `@article{mine, title = {Puromycin doubles}, doi = {${PAPERS.retracted.doi}}}`);
    expect((await sandbox.json(['literature', 'import', outside, DATA_SET])).entries).toHaveLength(2);
    expect(await sandbox.run(['literature', 'check'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^mine .*\nChecked 4 of 4/),
    });

    const [command, ...prefix] = sandbox.command;
    const client = new Client({ name: 'test', version: '1' });
    const args = [...prefix, 'mcp', '--tools', 'literature'];
    await client.connect(new StdioClientTransport({ command, args, cwd: sandbox.project, env: sandbox.env }));
    onTestFinished(() => client.close());
    const listed = await client.callTool({ name: 'literature_list', arguments: { passage: 'golgi' } });
    expect(JSON.parse(listed.content[0].text).matches).toMatchObject([{ key: first }]);
  });
});
