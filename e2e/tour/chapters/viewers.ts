import { fitsUnit, tiffStack } from '../../support/data-files.ts';
import * as documents from '../../support/document-fixtures.ts';
import { PENGUINS } from '../../support/penguins.ts';
import { GENE, helix, tetrahedron } from '../../support/structure-files.ts';
import { anomalies, cells, doscar, eigenval, interviews, phases } from '../../support/study-files.ts';
import { REPORT } from '../../review/enzyme.ts';
import { chapter } from '../chapter.ts';
import type { Stage } from '../stage.ts';

const SIDE = 64;
const BLOB = Array.from({ length: SIDE ** 2 }, (_, at) =>
  Math.round(4000 * Math.exp(-(((at % SIDE) - 30) ** 2 + (at / SIDE - 34) ** 2) / 200)),
);
const SKY = { SIMPLE: 'T', BITPIX: -32, NAXIS: 2, NAXIS1: SIDE, NAXIS2: SIDE };
const BIRDS = JSON.parse(PENGUINS.files['penguins.json']);
const CSV = [Object.keys(BIRDS[0]), ...BIRDS.map(Object.values)].join('\n');
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><circle cx="150" cy="100" r="80" fill="#47a"/></svg>';
/** A second of silence. */
const WAV = Buffer.concat([
  Buffer.from(
    '52494646641f000057415645666d74201000000001000100401f0000401f00000100080064617461401f0000',
    'hex',
  ),
  Buffer.alloc(8000, 128),
]);

/** By viewer: a file, its content, and a selector that matches once it is drawn. */
const FILES = {
  image: ['rates.svg', () => SVG, 'img'],
  tiff: ['cell.tif', () => tiffStack(SIDE, [BLOB, BLOB]), 'text=values 0 to'],
  fits: ['sky.fits', () => fitsUnit(SKY, Buffer.from(Float32Array.from(BLOB).buffer).swap32()), 'canvas'],
  media: ['call.wav', () => WAV, 'audio'],
  html: ['report.html', () => '<title>Growth</title><h1>Growth</h1>', 'iframe'],
  markdown: ['report.md', () => REPORT, 'table'],
  table: ['penguins.csv', () => CSV, 'text=344 rows'],
  pdf: ['paper.pdf', () => documents.pdf(3), 'text=The rate of run 1'],
  docx: ['paper.docx', () => documents.zipped(documents.docxParts('Vmax is 212.7.')), 'text=Vmax is'],
  pptx: ['talk.pptx', () => documents.zipped(documents.pptxParts('Growth')), 'text=Three strains'],
  json: ['fit.json', () => documents.JSON_TEXT, 'text=fits'],
  bibliography: ['references.bib', () => documents.BIBTEX, 'text=Invertinwirkung'],
  notebook: ['fit.ipynb', () => documents.notebook(...documents.CELLS), 'text=import numpy'],
  molecule: ['helix.pdb', () => helix() + helix({ chain: 'B', x: 10 }), 'canvas'],
  smiles: ['drugs.smi', () => 'CC(=O)Oc1ccccc1C(=O)O aspirin\nCn1cnc2c1c(=O)n(C)c(=O)n2C caffeine\n', 'img'],
  mesh: ['shape.obj', tetrahedron, 'canvas'],
  track: ['genes.gff3', () => GENE.gff3, 'text=in view'],
  sequences: ['genes.fasta', () => `>abc-1 a pump\n${'ATGGCGTTAC'.repeat(40)}\n>xyz\nATGC\n`, 'text=letters'],
  densityOfStates: ['DOSCAR', () => doscar(5), 'figure svg'],
  bands: ['EIGENVAL', eigenval, 'figure svg'],
  arrays: ['cells.h5ad', () => cells(40), 'text=120 cells'],
  coding: ['interviews.qcode', () => interviews('Said twice'), 'text=Workload'],
  anomaly: ['pacific.anom', () => anomalies(3), 'canvas'],
  phases: ['lithium.phase', () => phases(-1.65), 'figure svg'],
  text: ['fit.py', () => 'import csv\n\nprint("fit")  # once\n', 'text=import'],
};

async function open(stage: Stage, viewer: string): Promise<void> {
  const [path, content, drawn] = FILES[viewer];
  stage.sandbox.write({ [path]: await content() });
  await stage.view('file', { path, viewer });
  await stage.draws(`.pane >> ${drawn} >> visible=true`);
}

export const viewers = chapter({
  name: 'viewers',
  prepare: (stage) => stage.openProject('Samples'),
  scenes: {
    ...Object.fromEntries(Object.keys(FILES).map((id) => [`file-${id}`, (stage) => open(stage, id)])),
    async 'table-column'(stage) {
      await open(stage, 'table');
      await stage.page.getByTitle('Summary and filter of Beak Length').click();
      await stage.sees('Mean');
    },
    'table-reading': (stage) => open(stage, 'table').then(() => stage.press('Commas')),
    'fits-header': (stage) => open(stage, 'fits').then(() => stage.press('Header')),
    async 'arrays-values'(stage) {
      await open(stage, 'arrays');
      await stage.page.getByRole('treeitem', { name: /^X/ }).click();
      await stage.sees('Values');
    },
    async 'table-chart'(stage) {
      await open(stage, 'table');
      await stage.press('Chart');
      await stage.page.getByRole('combobox', { name: 'Colour by' }).selectOption('Species');
      await stage.sees('Gentoo');
    },
    async 'file-unreadable'(stage) {
      stage.sandbox.write({ 'lost.parquet': '<!DOCTYPE html><title>Not found</title>' });
      await stage.view('file', { path: 'lost.parquet' });
      await stage.sees('its content is a web page');
    },
  },
});
