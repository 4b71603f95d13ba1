import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { Reader } from '../../../main/inspect/reader.ts';
import { orderOf } from '../../../main/inspect/tables/order.ts';
import { shownOutputs } from '../../../shared/formats/cell-outputs.ts';
import { tiffStack } from '../../support/data-files.ts';
import { codeCell, notebook, pdf, pptxParts, shown, zipped } from '../../support/document-fixtures.ts';
import { readerOf } from '../../support/read-file.ts';
import { declaringEntries, declaringSize } from '../declared.ts';
import { folderWith, sparse } from '../files.ts';
import { inPage } from '../in-page.ts';
import { cut, edge, heavy, letters, refused, times, type Trials } from '../trial.ts';

const MAIN_PART =
  '<Relationships><Relationship Id="r" Type="officeDocument" Target="word/a.xml"/></Relationships>';
const DOCX = { '_rels/.rels': MAIN_PART, 'word/a.xml': '<a/>' };
const DOCX_BYTES = MAIN_PART.length + '<a/>'.length;
const COPY = { delimiter: ',', header: false, limit: undefined };

/** A DOCX file whose last part makes up `total` bytes. Noise, which does not pack, keeps it from being a bomb. */
function docxOf(total: (packed: number) => number, last: string, noise = 0) {
  const zip = zipped({ ...DOCX, noise: randomBytes(noise), [last]: 'x' });
  return readerOf('a.docx', declaringSize(zip, total(zip.length) - DOCX_BYTES - noise));
}

const slideXml = (shapes: string) => `<sld><cSld><spTree>${shapes}</spTree></cSld></sld>`;

function slideOf(shapes: string, more = {}) {
  return readerOf('a.pptx', zipped({ ...pptxParts(''), 'ppt/two.xml': slideXml(shapes), ...more }))('slide', {
    slide: 1,
  });
}

function tiffOfWidth(width: number) {
  const tiff = tiffStack(1, [[0]], 1);
  tiff.writeUInt32LE(width, 18);
  return readerOf('a.tif', tiff)('tiffPlane', { plane: 0, channel: 0 });
}

const shownAs = (data: object) => shownOutputs([shown(data)])[0].kind;

export const documents: Trials = {
  'Data files': {
    "A reader's heap": heavy(
      refused('readerStopped', async (size) => {
        // Each of these objects takes over 32 bytes.
        const file = path.join(
          folderWith({ 'a.phase': `{"entries":[${'{},'.repeat(size / 32)}{}]}` }),
          'a.phase',
        );
        using reader = new Reader({ file, path: 'a.phase' }, 110);
        await reader.run('phases', {});
      }),
    ),
    'What gzip or zip may always unpack to': edge('fileExpandsTooFar', (size) =>
      docxOf(() => size, 'last')('text'),
    ),
    'Times that gzip or zip may expand': edge('fileExpandsTooFar', (ratio) =>
      docxOf((packed) => packed * ratio, 'last', 2 ** 18)('text'),
    ),
    'A PDF, Feather or gzipped binary file that is read whole': refused('readerLimit', (size) =>
      readerOf('a.pdf', sparse(size, pdf(1)))('text'),
    ),
    'A line of text': heavy(
      refused('in one line', (size) =>
        readerOf('a.fasta', sparse(size + '>a\n'.length, `>a\n${'A'.repeat(5000)}`))('summary'),
      ),
    ),
  },
  Tables: {
    Columns: refused('columns', (count) =>
      readerOf('a.csv', `${'1,'.repeat(count - 1)}1\n`)('tableDescription', {
        reading: { delimiter: ',', header: false, skip: 0 },
      }),
    ),
    'A row': heavy(
      refused('in one row', (size) =>
        readerOf('a.csv', `a,b\n1,${letters(size - 2)}\n1,2\n`)('tableDescription'),
      ),
    ),
    'Characters shown of a cell': cut(async (length) =>
      JSON.stringify(await readerOf('a.csv', `a,b\n1,${letters(length)}\n`)('tableRows')).includes('…'),
    ),
    'Rows to sort or filter': refused('rows to sort', (count) => orderOf([] as never, count, {}, undefined)),
    'Different texts to sort': heavy(
      refused('texts to sort', (count) =>
        readerOf('a.csv', `name\n${times(count, (at) => `t${at}`).join('\n')}`)('tableRows', {
          view: { sort: { column: 0, descending: false } },
        }),
      ),
    ),
    'Different values in a bar chart': refused('bars', (count) =>
      readerOf('a.csv', `name\n${times(count, (at) => `t${at}`).join('\n')}`)('tableChart', {
        chart: { kind: 'bar', x: 0 },
      }),
    ),
    'Rows to copy or download': refused('rows to copy', (count) =>
      readerOf('a.csv', `a\n${'1\n'.repeat(count)}`)('tableExport', COPY),
    ),
    'Text to copy or download': heavy(
      refused('to copy or save', (size) => {
        const rows = `${letters(1024)}\n`.repeat(size / 1024) + letters(size % 1024);
        return readerOf('a.csv', rows)('tableExport', { ...COPY, reading: { header: false, skip: 0 } });
      }),
    ),
  },
  Documents: {
    'A PDF in the viewer': inPage('is larger than', (size) => ({ 'a.pdf': sparse(size, pdf(1)) })),
    'Parts of an Office file': refused('parts', (count) =>
      readerOf('a.docx', declaringEntries(count))('docx'),
    ),
    'Levels of XML in an Office file': edge('levels of XML', (depth) =>
      readerOf(
        'a.docx',
        zipped({ ...DOCX, 'word/a.xml': '<a>'.repeat(depth) + '</a>'.repeat(depth) }),
      )('docx'),
    ),
    'Markup of a DOCX file': refused('of markup', (size) => docxOf(() => size, 'word/b.xml')('docx')),
    'A DOCX file, unpacked': refused('readerLimit', (size) =>
      docxOf(() => size, 'word/a.png', 2 ** 20)('docx'),
    ),
    'Markup of a slide': heavy(
      refused('in one slide', (size) => slideOf(' '.repeat(size - slideXml('').length))),
    ),
    'Shapes on a slide, with its background': refused('shapes', (count) =>
      slideOf('<sp/>'.repeat(count - 1)),
    ),
    "Cells in a slide's table": refused('cells', (count) =>
      slideOf(
        `<graphicFrame><graphic><graphicData><tbl><tr>${'<tc/>'.repeat(count)}</tr></tbl></graphicData></graphic></graphicFrame>`,
      ),
    ),
    'Pictures on a slide': heavy(
      cut(async (size) => {
        const picture = Buffer.concat([randomBytes(2 ** 19)], size);
        const { shapes } = await slideOf('<pic><blipFill><blip r:embed="r2"/></blipFill></pic>', {
          'ppt/dot.png': picture,
        });
        return shapes.at(-1).undrawn === 'picture';
      }),
    ),
    'A file of JSON, in any format': refused('readerLimit', (size) =>
      readerOf('a.json', sparse(size, '['.padEnd(5000)))('jsonRows', { folds: {} }),
    ),
    'Levels of JSON': edge('levels', (depth) =>
      readerOf('a.json', '['.repeat(depth) + ']'.repeat(depth))('jsonRows', { folds: {} }),
    ),
    'Open rows in the JSON tree': refused('open rows', (count) => {
      // 99 open lists of 100 lists, and in those as many numbers as make up the count.
      const inner = (at: number) => times(Math.ceil((count - 99 * 101 - at) / 9900), () => 0);
      const tree = times(99, (outer) => times(100, (at) => inner(100 * outer + at)));
      const folds = new Proxy({}, { get: () => true });
      return readerOf('a.json', JSON.stringify(tree))('jsonRows', { folds });
    }),
    'A JSON value that is copied': refused('in that value', (size) =>
      readerOf('a.json', `["${letters(size)}"]`)('jsonValue', { key: '/0' }),
    ),
    'A BibTeX file in the viewer': refused('readerLimit', (size) =>
      readerOf('a.bib', sparse(size, '@book{a,'.padEnd(5000)))('references'),
    ),
    "Characters of a cell's source in the viewer": cut(
      async (length) =>
        (await readerOf('a.ipynb', notebook(codeCell(letters(length))))('notebook')).cells[0].isCut,
    ),
    "Characters shown of an output's text": cut(
      (length) => 'omitted' in shownOutputs([shown({ 'text/plain': letters(length) })])[0],
    ),
    "Characters of an output's HTML": cut(
      (length) => shownAs({ 'text/html': letters(length) }) === 'notShown',
    ),
    "An output's picture, as base64": cut(
      (size) => shownAs({ 'image/png': letters(size - 'data:image/png;base64,'.length) }) === 'notShown',
    ),
  },
  Pictures: {
    'Pixels on a page of a TIFF file': refused('on a page', tiffOfWidth),
    'Pixels in one of its strips': refused('in one strip', tiffOfWidth),
  },
};
