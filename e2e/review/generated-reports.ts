import type { ReviewFinding } from '../../shared/domain/review.ts';
import type { PaperProject } from './paper-project.ts';

const GROUPS = 'control treated placebo mutant coastal inland juvenile adult'.split(' ');
const MEASURES = 'mass length uptake density yield latency viscosity absorbance turnover pressure'.split(' ');
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Prose full of numbers that are no results. */
const FILLERS = [
  'As Figure 2 and Table 1 show, the pattern of Section 3.2 has held since 2014.',
  'We call p < 0.05 significant, and give 95% confidence intervals throughout.',
  'Samples of H2O and IL-6 were taken on 12 March 2021 at 09:30, and read with Python 3.11.',
  'There were 3 reasons: (1) cost, (2) time, and (3) the COVID-19 closures of 2020–21.',
  'Nothing in the remaining observations calls for a different reading of the design or of its controls.',
];

const FORMATS = {
  md: {
    percent: '%',
    power: (digits: string, power: number) => `${digits} × 10⁻${SUPERSCRIPTS[-power]}`,
    figure: (file: string) => `![The distribution](${file})`,
    table: ([head, ...rows]: string[][]) =>
      [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`),
    frame: [['# Results'], []],
    escape: (text: string) => text,
  },
  tex: {
    percent: '\\,\\%',
    power: (digits: string, power: number) => `$${digits}\\times10^{${power}}$`,
    figure: (file: string) => `\\includegraphics[width=0.85\\linewidth]{${file}}`,
    table: (rows: string[][]) => [
      '\\begin{tabular}{lrr}',
      ...rows.map((row) => `${row.join(' & ')} \\\\`),
      '\\end{tabular}',
    ],
    frame: [['\\documentclass[11pt]{article}', '\\begin{document}'], ['\\end{document}']],
    escape: (text: string) => text.replaceAll('%', '\\%'),
  },
  typ: {
    percent: ' %',
    power: (digits: string, power: number) => `$${digits} times 10^(${power})$`,
    figure: (file: string) => `#figure(image("${file}", width: 85%), caption: [The distribution])`,
    table: (rows: string[][]) => [
      '#table(columns: 3,',
      ...rows.map((row) => `${row.map((cell) => `[${cell}]`).join(', ')},`),
      ')',
    ],
    frame: [['#set text(size: 10.5pt)', '= Results'], []],
    escape: (text: string) => text,
  },
};

export const FAULTS = [
  'last digit',
  'first digit',
  'swapped digits',
  'sign',
  'invented',
  'outdated',
  'figure edited',
  'figure missing',
  'figure unrecorded',
  'p-value',
] as const;
type Fault = (typeof FAULTS)[number];

export interface Planted {
  fault: Fault;
  line: number;
  check: string;
}

function generator(seed: number): () => number {
  let state = (seed * 2_654_435_761) % 0x7fff_ffff || 1;
  return () => (state = (state * 48_271) % 0x7fff_ffff) / 0x7fff_ffff;
}

function spoilt(text: string, fault: Fault, random: () => number): string {
  const other = (digit: string) => String(((Number(digit) + Math.floor(random() * 7)) % 9) + 1);
  if (fault === 'sign') return text.startsWith('−') ? text.slice(1) : `−${text}`;
  if (fault === 'first digit') return text.replace(/[1-9]/, other);
  const swapped = text.replace(/(\d)(\d)$/, '$2$1');
  return fault === 'swapped digits' && swapped !== text ? swapped : text.replace(/\d$/, other);
}

interface Order {
  seed: number;
  /** Each is one run, with a figure, a table and four paragraphs. */
  analyses: number;
  /** How many more outputs, of the same shape, the report does not quote. */
  others?: number;
  faults?: readonly Fault[];
}

/** Records some analyses and writes a report on them. The nth fault is planted in the nth analysis. */
export async function generateReport(
  project: PaperProject,
  { seed, analyses, others = 0, faults = [] }: Order,
) {
  const random = generator(seed);
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const ending = (['md', 'tex', 'typ'] as const)[seed % 3];
  const format = FORMATS[ending];
  const [lines, planted]: [string[], Planted[]] = [[...format.frame[0]], []];

  const invent = (scale: number) => ({
    mean: scale * (1 + 8 * random()),
    sd: scale * (0.1 + random()),
    n: 21 + Math.floor(random() * 900),
    slope: -(0.011 + random()),
    responders: 0.11 + 0.8 * random(),
    p_value: (1.1 + 8 * random()) * 1e-4,
  });
  for (let index = 0; index < others; index += 1) {
    const results = Object.fromEntries(
      GROUPS.slice(0, 3).map((group) => [group, invent(pick([1, 10, 1000]))]),
    );
    await project.run({
      command: `python sweep.py ${index}`,
      writes: { [`sweep/${index}.json`]: JSON.stringify({ [pick(MEASURES)]: results }, null, 1) },
    });
  }

  for (let index = 0; index < analyses; index += 1) {
    const [measure, fault, scale] = [MEASURES[index % MEASURES.length], faults[index], pick([1, 10, 1000])];
    const groups = GROUPS.slice(index % 5, (index % 5) + 3);
    const results = Object.fromEntries(groups.map((group) => [group, invent(scale)]));
    const figure = `figures/${index}.png`;
    const record = (values: typeof results) => {
      const rows = groups.map((group) => [measure, group, ...Object.values(values[group])].join());
      const raw = Array.from(
        { length: 300 },
        () => `${pick(groups)},${(scale * (1 + 8 * random())).toFixed(3)}`,
      );
      const printed = groups.flatMap((group) =>
        Object.entries(values[group]).map(([key, value]) => `${group} ${measure} ${key}: ${value}`),
      );
      return project.run({
        command: `python analysis.py --part part${index}`,
        log: index % 3 === 2 ? printed.join('\n') : '',
        writes: {
          [figure]: `picture ${random()}`,
          [`clean/${index}.csv`]: [`group,${measure}`, ...raw].join('\n'),
          ...(index % 3 === 0 && {
            [`results/${index}.json`]: JSON.stringify({ [measure]: values }, null, 1),
          }),
          ...(index % 3 === 1 && {
            [`results/${index}.csv`]: [
              `measure,group,${Object.keys(values[groups[0]]).join()}`,
              ...rows,
            ].join('\n'),
          }),
        },
      });
    };
    await record(results);

    const fixed = (value: number, decimals = scale === 1 ? 2 : 1) =>
      value
        .toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals })
        .replace('-', '−');
    const plant = (check: string) => planted.push({ fault, line: lines.length + 1, check });
    const target = pick(groups);
    for (const group of groups) {
      const { mean, sd, n, slope, responders, p_value } = results[group];
      const stated = {
        mean: fixed(mean),
        sd: fixed(sd),
        n: String(n),
        slope: fixed(slope, 3),
        responders: fixed(100 * responders, 1),
      };
      if (group === target && ['last digit', 'first digit', 'swapped digits', 'sign'].includes(fault)) {
        const key = fault === 'sign' ? 'slope' : pick(Object.keys(stated));
        stated[key] = spoilt(stated[key], fault, random);
        plant('number');
      }
      if (group === target && fault === 'outdated') {
        await record({ ...results, [group]: { ...results[group], mean: mean * 1.07 } });
        plant('number');
        lines.push(`The ${group} ${measure} had a mean of ${stated.mean}.`, '');
        results[group].mean *= 1.07;
        stated.mean = fixed(results[group].mean);
      }
      lines.push(
        `Mean ${measure} in the ${group} group was ${stated.mean} (SD ${stated.sd}, n = ${stated.n}). ` +
          `Its slope was ${stated.slope} (p = ${format.power((p_value * 1e4).toFixed(1), -4)}), ` +
          `and ${stated.responders}${format.percent} of the ${group} group were responders.`,
        '',
        format.escape(FILLERS.toSorted(() => random() - 0.5).join(' ')),
        '',
      );
    }
    if (fault === 'invented') {
      plant('number');
      lines.push(`The effect size was ${fixed(0.2 + 2 * random(), 3)}.`, '');
    }
    if (fault === 'p-value') {
      await project.run({ command: `python test.py ${index}`, log: 't = 2.2013, p = 0.0124' });
      plant('statcheck');
      lines.push('The groups differ, t(28) = 2.20, p = .012.', '');
    }
    if (fault?.startsWith('figure')) plant('figure');
    if (fault === 'figure edited') project.write({ [figure]: 'touched up' });
    if (fault === 'figure unrecorded') project.write({ 'figures/drawn.png': 'drawn' });
    const shown =
      { 'figure missing': 'figures/gone.png', 'figure unrecorded': 'figures/drawn.png' }[fault] ?? figure;
    lines.push(format.figure(shown), '');
    lines.push(
      ...format.table([
        ['Group', `Mean ${measure}`, 'SD'],
        ...groups.map((group) => [group, fixed(results[group].mean), fixed(results[group].sd)]),
      ]),
      '',
    );
  }
  const file = `report.${ending}`;
  project.write({ [file]: [...lines, ...format.frame[1]].join('\n') });
  return { file, planted };
}

/** A fault is found if an error or a warning of its kind is on its line. Any other of those is a false alarm. */
export function score(planted: Planted[], findings: ReviewFinding[]) {
  const raised = findings.filter(({ severity }) => severity !== 'note');
  const explains = (fault: Planted, { line, check }: ReviewFinding) =>
    line === fault.line && check.startsWith(fault.check);
  return {
    missed: planted.filter((fault) => !raised.some((finding) => explains(fault, finding))),
    falseAlarms: raised.filter((finding) => !planted.some((fault) => explains(fault, finding))),
  };
}
