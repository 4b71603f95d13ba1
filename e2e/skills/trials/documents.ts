import { readFileSync } from 'node:fs';
import path from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect } from 'vitest';
import { PNG, type Trial, type Trials } from './trial.ts';

const filled = (template: string) => template.replaceAll(/TODO:? ?/g, 'Q & <A> ');

/** Saves a copy of an Office file as `edited`, with one of its parts changed. */
function edit(trial: Trial, file: string, part: string, change: (xml: string) => string): void {
  const parts = unzipSync(readFileSync(path.join(trial.folder, file)));
  const edited = zipSync({ ...parts, [part]: strToU8(change(strFromU8(parts[part]))) });
  trial.write({ [`edited${path.extname(file)}`]: Buffer.from(edited) });
}

export const DOCUMENTS: Trials = {
  async docx(trial) {
    trial.write({
      'document.md': filled(trial.template('document.md')),
      'figures/groups.png': PNG,
      'cited.md': 'As shown [@key].',
    });
    trial.run('make_docx.py document.md document.docx');
    const { text } = await trial.benchtop('inspect', 'document.docx');
    expect(text).toMatch(/Q & <A> the title.*with its size and.*CO2 uptake in vivo.*Figure 1\. /s);
    expect(trial.run('check_docx.py document.docx')).toBe('Problems: 0.\n');
    edit(trial, 'document.docx', 'word/document.xml', (xml) =>
      xml.replace('</w:p>', '<w:ins><w:r><w:t>. TO</w:t></w:r><w:r><w:t>DO</w:t></w:r></w:ins>$&'),
    );
    expect(trial.run('check_docx.py edited.docx', 1)).toMatch(/tracked changes: 1.*"TODO"/s);
    expect(trial.run('make_docx.py cited.md cited.docx', 1)).toContain('beyond this script');
    expect(trial.run('check_docx.py cited.md', 1)).toContain('not DOCX');
  },

  async pdf(trial) {
    trial.write({
      'document.md': filled(trial.template('document.md')).replaceAll('<A>', 'A'),
      'figures/groups.png': PNG,
    });
    trial.writeBlankPdf('other.pdf', 3);
    expect(await trial.compile('document.md')).toMatch(/Figure 1 and Table 1/);
    expect(trial.run('pages.py check document.pdf')).toBe('Pages: 1 (210 x 297 mm). Problems: 0.\n');
    trial.run('pages.py join document.pdf other.pdf:2-3 --output joined.pdf');
    expect(trial.run('pages.py check joined.pdf --max-pages 2', 1)).toMatch(
      /^Pages: 3.*Page 2: the font Helvetica is not embedded.*The limit is 2/s,
    );
    expect(trial.run('pages.py join other.pdf:4 --output joined.pdf', 1)).toContain('pages 1 to 3');
    expect(trial.run('pages.py check document.md', 1)).toContain('no PDF');
  },

  async pptx(trial) {
    trial.write({
      'slides.md': filled(trial.template('slides.md')),
      'figures/groups.png': PNG,
      'full.md': `## Full\n${'- A point\n'.repeat(12)}`,
    });
    trial.run('make_pptx.py slides.md slides.pptx');
    expect(await trial.benchtop('inspect', 'slides.pptx')).toMatchObject({
      slides: 4,
      titles: expect.arrayContaining(['Q & <A> the main result, as a sentence']),
    });
    expect(trial.run('check_pptx.py slides.pptx')).toBe('Slides: 4. Problems: 0.\n');
    edit(trial, 'slides.pptx', 'ppt/slides/slide3.xml', (xml) =>
      xml
        .replace('<a:t>', '<a:rPr sz="900"/>$&TODO ')
        .replace(/descr=".*?"/, '')
        .replace('off x="', '$&-'),
    );
    expect(trial.run('check_pptx.py edited.pptx', 1)).toMatch(
      /3: a TODO.*9 pt.*alternative.*leaves the slide/s,
    );
    expect(trial.run('make_pptx.py full.md full.pptx', 1)).toContain('"Full" has more text than fits');
  },

  async xlsx(trial) {
    trial.write({
      'genes.csv': 'id;gene;level;day\n007;SEPT2;1.5e-12;2024-03-01\n12;=1+1;NA;\n13;#N/A;-3;\n',
    });
    expect(trial.run('workbook.py make genes.csv --output genes.xlsx')).toMatch(
      /str\n.*str\n.*float\n.*date\n/,
    );
    const text = JSON.stringify(await trial.benchtop('inspect', 'genes.xlsx', '--text'));
    expect(text).toMatch(/007.+SEPT2.+1.5e-12.+2024-03-01.*=1\+1/s);
    expect(trial.run('workbook.py check genes.xlsx')).toBe('Sheets: 1. Problems: 0.\n');
    edit(trial, 'genes.xlsx', 'xl/worksheets/sheet1.xml', (xml) =>
      xml
        .replace('<v>-3</v>', '<f>C2*2</f>')
        .replace(/<c r="B2".*?<\/c>/, '<c r="B2" t="e"><v>#REF!</v></c>'),
    );
    expect(trial.run('workbook.py check edited.xlsx', 1)).toMatch(
      /B2 holds the error #REF!.*C4 has a formula/s,
    );
  },
};
