import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import type { Trials } from './trial.ts';

export const ANALYSIS: Trials = {
  'stats-integrity'(trial) {
    trial.write({
      'tests.csv': '\uFEFFTest;P;Family\na;0.04;x\nb;0.01;x\n\nc;0.03;X\nd;0.5;x\ne;0.02;y\n',
      'empty.csv': '',
      'bound.csv': 'test,p\na,<0.001\n',
    });
    trial.run('adjust.py tests.csv adjusted.csv');
    // From R's p.adjust.
    expect(trial.read('adjusted.csv').split('\n').slice(1, -1)).toEqual([
      'a,0.04,x,4,0.09,0.0533333',
      'b,0.01,x,4,0.04,0.04',
      'c,0.03,X,4,0.09,0.0533333',
      'd,0.5,x,4,0.5,0.5',
      'e,0.02,y,1,0.02,0.02',
    ]);
    expect(trial.run('adjust.py empty.csv adjusted.csv', 1)).toContain('header in the first line');
    expect(trial.run('adjust.py bound.csv adjusted.csv', 1)).toContain('a has p "<0.001". Give the exact');
  },

  'large-file'(trial) {
    const rows = Array.from({ length: 5000 }, (_, row) => row);
    trial.write({ 'big.csv.gz': gzipSync(`# note\nrow\n${rows.join('\n')}`), 'cut.fastq': '@r\nACGT\n+\n' });
    expect(trial.run('sample_lines.py big.csv.gz sample.csv --records 500')).toBe(
      'Kept 500 of 5000 records.\n',
    );
    const [note, header, ...kept] = trial.read('sample.csv').trim().split('\n');
    expect([note, header, new Set(kept).size]).toEqual(['# note', 'row', 500]);
    expect(kept.filter((row) => Number(row) < 2500).length).toBeCloseTo(250, -2);
    expect(trial.run('sample_lines.py cut.fastq out --header 0 --record-lines 4', 1)).toContain('cut short');
  },

  prioritization(trial) {
    trial.write({
      'options.csv': trial.template('options.csv'),
      'percent.csv': 'option,chance,value,cost\na,80,1,1',
    });
    trial.run('rank.py options.csv priorities.csv');
    expect(trial.read('priorities.csv')).toMatch(/\nCheck.*,7.6,(1|0.9\d+)\nReplicate.*,1,0[\d.]*\nTune/);
    expect(trial.run('rank.py percent.csv priorities.csv', 1)).toContain('chance at most 1');
  },

  'result-interpretation'(trial) {
    for (const [interval, reading] of [
      ['-3 -1.5', 'meaningful: the effect is negative'],
      ['0.4 3.1', 'size unclear: the effect is positive'],
      ['0.1 0.6', 'negligible: the effect is positive, but'],
      ['-0.5 0.6', 'negligible: any effect'],
      ['-0.5 2', 'inconclusive'],
    ]) {
      expect(trial.run(`read_interval.py --interval ${interval} --negligible -1 1`)).toContain(reading);
    }
    expect(trial.run('read_interval.py --interval 0.9 1.1 --negligible 0.8 1.25', 2)).toContain('--null 1');
  },

  'stopping-criteria'(trial) {
    expect(trial.run('units_needed.py --interval -1 7 --n 24 --half-width 2', 1)).toContain(
      '96 units, 72 more',
    );
    expect(trial.run('units_needed.py --interval 0.1 0.4 --n 24 --half-width 0.15')).toContain('meets');
  },
};
