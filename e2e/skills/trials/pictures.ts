import { expect } from 'vitest';
import { MEASUREMENTS } from '../bundled.ts';
import type { Trials } from './trial.ts';

/** Fields of cells and blots that look alike, and copies among them. */
const IMAGES = `
import numpy as np
from PIL import Image, ImageOps
from scipy.ndimage import gaussian_filter
random = np.random.default_rng(1)
def noisy(signal):
    return Image.fromarray(np.uint8((signal + gaussian_filter(random.normal(0, 14, signal.shape), 1)).clip(0, 255)))
def cells():
    spots = gaussian_filter(1.0 * (random.random((140, 140)) < 0.003), 3)
    return noisy(30 + 190 * spots / spots.max())
def blot():
    y, x = np.mgrid[:50, :200]
    return noisy(220 - sum(160 * np.exp(-((x - at) / 14) ** 4 - ((y - 25) / 5) ** 2) for at in range(20, 200, 40)))
a, clone = cells(), cells()
ImageOps.mirror(a.crop((0, 0, 70, 140))).save('images/b.jpg', quality=85)
a.crop((70, 20, 140, 120)).resize((105, 150), Image.BICUBIC).rotate(-30, Image.BICUBIC).save('images/c.png')
clone.paste(clone.crop((0, 0, 64, 64)).rotate(90), (72, 72))
Image.fromarray(np.uint16(clone) * 200).save('images/d.tif')
figure = Image.new('L', (370, 160), 255)
for panel, corner in ((a, (10, 10)), (blot(), (160, 10)), (blot(), (160, 70))):
    figure.paste(panel, corner)
figure.save('images/a.png')
Image.new('L', (40, 40)).save('images/plain.png')
`;

const FAULTY_FIGURES = `
import matplotlib.pyplot as plt
figure, (left, right) = plt.subplots(1, 2, figsize=(7, 3))
for series in range(9):
    left.plot([0, series])
left.set_ylabel('Mass')
left.twinx()
right.imshow([[1, 2]], cmap='jet')
right.axis('off')
figure.savefig('crowded.png')
figure, axes = plt.subplots(figsize=(2, 2))
axes.bar([f'A long name {n}' for n in range(3)], [5, 6, 7])
axes.set(ylim=(4, 8), ylabel='Odds')
plt.savefig('bars.png')
`;

export const PICTURES: Trials = {
  'mindmap-render'(trial) {
    trial.write({
      'outline.md': `${trial.template('outline.md')}\t* From $5 to $x^^ & <more>\r\n`,
      'kanji.md': '# 酵素\n- Rates',
      'prose.md': '# Root\n- Branch\nA stray line',
    });
    expect(trial.run('mindmap.py outline.md figures/map.pdf')).toContain('17 nodes');
    expect(trial.textOf('figures/map.pdf')).toMatch(/Drift over time/);
    expect(trial.textOf('figures/map.pdf')).toContain('From $5 to $x^^ & <more>');
    expect(trial.run('mindmap.py kanji.md map.png', 1)).toContain('cannot write "酵素"');
    expect(trial.run('mindmap.py prose.md map.png', 1)).toContain('line 3 is neither a heading nor');
  },

  'publication-figures'(trial) {
    trial.write({
      'plot.py': trial.template('plot.py'),
      'publication.mplstyle': trial.template('publication.mplstyle'),
      'data/measurements.csv': MEASUREMENTS,
      'faulty.py': FAULTY_FIGURES,
    });
    expect(trial.run('check_figure.py --width-mm 89 plot.py')).toBe(
      'figures/groups.pdf: passed.\nfigures/groups.png: passed.\n',
    );
    const found = trial.run('check_figure.py --width-mm 89 --unitless Odds faulty.py', 1);
    for (const fault of [
      /crowded.png: .* is 5.0 pt at the final size/,
      /axes 1: the x-axis has no label/,
      /"Mass" has no unit/,
      /two y-axes/,
      /9 series/,
      /axes 2: jet is a rainbow/,
      /bars.png: "Odds" is cut off/,
      /"A long name 0" overlaps "A long name 1"/,
      /bars do not start at zero/,
    ]) {
      expect(found).toMatch(fault);
    }
    expect(found).not.toMatch(/"Odds" has no unit|axes 2: the/);
  },

  'integrity-auditor'(trial) {
    trial.write({ 'images/notes.txt': '' });
    trial.python(['-c', IMAGES]);
    trial.run('duplicates.py images --output found');
    const { matches, compared, too_plain_to_compare: plain } = trial.json('found/duplicates.json');
    const about = (value: number) => expect.closeTo(value, -1);
    const turnOf = ({ clockwise_degrees: turn }) => Math.min(turn, 360 - turn);
    expect(
      matches
        .map((match) => [match.a.path, match.b.path, match.mirrored, turnOf(match), match.scale])
        .toSorted(([, a], [, b]) => a.localeCompare(b)),
    ).toEqual([
      ['images/a.png', 'images/b.jpg', true, about(0), expect.closeTo(1, 1)],
      ['images/a.png', 'images/c.png', false, about(30), expect.closeTo(1.5, 1)],
      ['images/d.tif', 'images/d.tif', false, about(90), expect.closeTo(1, 1)],
    ]);
    expect(matches.find(({ mirrored }) => mirrored).a.box).toEqual([10, 10, 80, 150].map(about));
    expect(compared.filter(({ path }) => path === 'images/a.png')).toHaveLength(3);
    expect(plain).toMatchObject([{ path: 'images/plain.png' }]);

    const first = [1.23, 4.56, 2.71, 3.14, 5.92, 6.53, 2.08];
    const again = [9.11, 7.45, ...first.slice(0, 5)];
    const rows = first.map((value, row) => `m${row};${value};${again[row]};${(value + 0.3).toFixed(2)};1`);
    trial.write({ 'source.csv': ['mouse;a;b;c;sex', ...rows].join('\n') });
    trial.run('repeats.py source.csv --output repeats.json');
    expect(trial.json('repeats.json').findings).toMatchObject([
      { first: { column: 'a', data_row: 1 }, again: { column: 'b', data_row: 3 } },
      { from: 'a', column: 'c', slope: 1, offset: 0.3 },
    ]);
  },
};
