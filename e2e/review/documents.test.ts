import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { brief, openProject } from './support.ts';

const FIT = {
  'fit.json': '{"vmax": 212.6836, "km": 0.06412, "n": 23, "share": 0.1204, "p": 0.00121}',
  'figures/fit.png': 'a',
};

async function fitted() {
  const project = openProject();
  await project.run({ writes: FIT });
  return project;
}

const stated = ({ numbers }) =>
  numbers.map(({ text, state, path, line }) => `${path}:${line} ${text} ${state}`);

test('LaTeX is read through its macros, inputs, tables and units', async () => {
  const project = await fitted();
  project.write({
    'parts/results.tex': String.raw`\section{Results}\label{sec:12}
$V_{\max}$ was \vmax{} (Figure~\ref{fig:11}), % once 199.9
and $K_m = \num{6.41e-2}$ in \SI{12.0}{\percent} of runs~\cite[p.~44]{a2001, b2002}.
\begin{figure}[h]\includegraphics[width=0.83\textwidth]{fit}\caption{All \textbf{23} points.}\end{figure}
\begin{tabular}{l*{2}{p{2.75cm}}}\toprule
 & \multicolumn{2}{c}{Estimate} \\[1.25ex] \cmidrule(lr){2-3}
$p$ & $1.2\times10^{-3}$ & 77.7 \\
\end{tabular}
\begin{verbatim}
55.5
\end{verbatim}`,
    'paper.tex': String.raw`\documentclass[11pt]{article}
\usepackage[margin=2.54cm]{geometry}\setlength{\parskip}{0.65em}\graphicspath{{figures/}}
\newcommand{\vmax}{212.7}
\begin{document}
\input{parts/results}
\begin{thebibliography}{99}\bibitem{a2001} Volume 33, 101--117.\bibitem{b2002} More.\end{thebibliography}
\end{document} 66.6`,
  });
  const review = await project.review('parts/results.tex');
  expect(review).toMatchObject({
    path: 'paper.tex',
    citations: 2,
    figures: [{ file: 'figures/fit.png', state: 'current' }],
  });
  expect(stated(review)).toEqual([
    'parts/results.tex:2 212.7 traced',
    'parts/results.tex:3 6.41e-2 traced',
    'parts/results.tex:3 12.0 % traced',
    'parts/results.tex:4 23 traced',
    'parts/results.tex:7 1.2 × 10^-3 traced',
    'parts/results.tex:7 77.7 untraced',
  ]);
});

test('Typst is read through its variables, includes, figures and tables', async () => {
  const project = await fitted();
  project.write({ 'part.typ': 'With $K_m = 6.41 times 10^(-2)$, // once 0.09\nin *12.0%* of runs.' });
  const review = await project.review(
    'paper.typ',
    `#set page(margin: (x: 2.54cm,
  y: 3.17cm))
#let vmax = 212.7
= Results <results>
The top rate was #vmax (@fit, @results). #v(1.25em)
#include "part.typ"
#figure(
  image("figures/fit.png", width: 83%),
  caption: [All 23 points.],
) <fit>
#table(columns: (1.25fr, auto), table.header([Name], [Value]),
  [Other], [77.7])`,
  );
  expect(review).toMatchObject({ citations: 0, figures: [{ line: 8, state: 'current' }] });
  expect(stated(review)).toEqual([
    'paper.typ:5 212.7 traced',
    'part.typ:1 6.41 × 10^-2 traced',
    'part.typ:2 12.0% traced',
    'paper.typ:9 23 traced',
    'paper.typ:12 77.7 untraced',
  ]);
});

test('Markdown reads the same with a byte-order mark and Windows line ends', async () => {
  const project = await fitted();
  const text = `---
abstract: |
  The top rate is 212.7.
---
## 12.5 Results
With $K_m = 6.41\\times10^{-2}$, in
**12.0** % of runs. <!-- 55.5 -->

\`\`\`
66.6
\`\`\`
![All 23 points](figures/fit.png){#fig:fit width=83%} <img src="figures/fit.png" width="320">

# References
Volume 33, 101–117.`;
  const review = await project.review('report.md', text);
  expect(stated(review)).toEqual([
    'report.md:3 212.7 traced',
    'report.md:6 6.41 × 10^-2 traced',
    'report.md:7 12.0 % traced',
    'report.md:12 23 traced',
  ]);
  expect(review.figures.map(({ state }) => state)).toEqual(['current', 'current']);
  expect(await project.review('report.md', `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(review);
});

test("a notebook's prose is checked, and its place is a cell", async () => {
  const project = await fitted();
  const cells = [
    { cell_type: 'code', source: 'x = 55.5', outputs: [] },
    { cell_type: 'markdown', source: ['The top rate is 212.7,\n', 'and not 77.7.'] },
  ];
  const { findings } = await project.review('notes.ipynb', JSON.stringify({ cells }));
  expect(findings).toMatchObject([{ check: 'number.untraced', cell: 2, line: 2 }]);
});

test.each([
  ['a.tex', '\\begin{document}\n\\input{gone}\n77.7\\end{document}', /^2 .*no file `gone`/],
  ['a.tex', 'One\n\\input{a}', /^2 .*includes itself/],
  ['a.tex', 'One\n\\textbf{two', /^2 .*never closed/],
  ['a.tex', 'It costs $5.\n\nMore.', /^1 .*never ended/],
  ['a.tex', '\n\\begin{table}', /^2 .*never ended/],
  ['a.tex', '\\def\\a{\\a\\a}\n\\a', /^2 .*uses itself/],
  ['a.typ', '\n#include "gone.typ"', /^2 .*no file `gone.typ`/],
  ['a.typ', '\n#figure(image("a.png")', /^2 .*never closed/],
  ['a.md', '---\ntitle: a: b\n---', /^2 .*not valid YAML/],
  ['a.ipynb', '{"cells": [', /^1 .*notebook/],
  ['a.pdf', '%PDF-1.4 cut short', /^1 .*PDF/],
])('a malformed %s is a finding: %j', async (file, text, message) => {
  const { findings } = await openProject().review(file, text);
  const faults = findings.filter(({ check }) => check === 'number.unread');
  expect(faults.map((fault) => `${fault.line} ${fault.message}`)).toEqual([expect.stringMatching(message)]);
});

test('no jumble of markup is a crash', async () => {
  const project = openProject();
  const pieces =
    '{ } [ ] ( ) $ $$ \\ \\\\ & # @a " \n \n\n 1.5 % \\input \\begin{tabular} \\end{x} \\def\\a \\a \\cite #let #table( #figure( ![ | ---'.split(
      ' ',
    );
  const jumbles = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' });
  const isReviewed = async (ending, parts) => {
    expect((await project.review(`a.${ending}`, parts.join(''))).path).toBe(`a.${ending}`);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom('md', 'tex', 'typ'), jumbles, isReviewed), {
    seed: 1,
    numRuns: 200,
  });
});

test('endless brackets are given up on', async () => {
  const review = await openProject().review('a.tex', '{'.repeat(200_000));
  expect(brief(review)).toHaveLength(50);
});

test('a file of another kind is refused, with what to do', async () => {
  await expect(openProject().review('paper.docx', '')).rejects.toThrow('Save a Word document as a PDF');
});
