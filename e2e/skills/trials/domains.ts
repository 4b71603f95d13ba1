import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import type { Trials } from './trial.ts';

export const DOMAINS: Trials = {
  genomics(trial) {
    trial.write({
      'reference.fa': '>chr1 first\nACGTac\ngtNN\n>chr2\nTTTT\n',
      'right.vcf.gz': gzipSync('##fileformat=VCFv4.2\nchr1\t1\t.\tA\tG\nchr1\t6\t.\tCGT\tC\n'),
      'shifted.vcf': 'chr1\t2\t.\tA\tG\n1\t1\t.\tA\tG\n',
      'peaks.bed': 'track name=x\nchr2\t0\t4\nchr2\t1\t5\n',
    });
    expect(trial.run('check_reference.py right.vcf.gz reference.fa')).toBe('Checked 2 of 2 records.\n');
    expect(trial.run('check_reference.py shifted.vcf reference.fa', 1)).toMatch(
      /another REF.*: 1\. Its names/s,
    );
    expect(trial.run('check_reference.py peaks.bed reference.fa', 1)).toContain('1 of 2 records outside');
  },

  metabolomics(trial) {
    trial.write({
      'injections.csv': 'Injection,Type\ns1,sample\ns2,sample\ns3,Sample\nq1,QC\nq2,QC\nq3,QC\nb,blank\n',
      'peaks.csv': [
        'feature,mz,s1,s2,s3,q1,q2,q3,b',
        'good,1,50,100,150,90,100,110,0',
        'noisy,2,10,200,400,50,100,150,1',
        'flat,3,90,100,110,90,100,110,',
        'solvent,4,50,100,150,90,100,110,80',
        'rare,5,50,100,150,99,100,0,0',
      ].join('\n'),
    });
    expect(trial.run('feature_quality.py peaks.csv injections.csv quality.csv')).toContain('Kept 1 of 5');
    const [, good, ...others] = trial.read('quality.csv').trim().split('\n');
    expect(good).toBe('good,100,10,20,inf,True,');
    expect(others.map((row) => row.split(',').at(-1))).toEqual([
      'qc_rsd',
      'd_ratio',
      'blank_ratio',
      'qc_detected',
    ]);
  },

  'data-science'(trial) {
    const table = (from: number, to: number) =>
      [
        'patient,day,age,billed,outcome',
        ...Array.from({ length: to - from }, (_, index) => from + index).map(
          (n) =>
            `p${n},2024-01-${10 + n},${40 + ((n * 7) % 23)},${(n % 2) * 100 + n},${n % 2 ? 'yes' : 'no'}`,
        ),
      ].join('\n');
    trial.write({ 'train.csv': table(0, 12), 'test.csv': table(12, 18), 'leaky.csv': table(10, 18) });
    const flags = '--target outcome --group patient --time day';
    expect(trial.run(`check_split.py train.csv test.csv ${flags} --ignore billed`)).toContain(
      'None of these',
    );
    expect(trial.run(`check_split.py train.csv leaky.csv ${flags}`, 1)).toMatch(
      /^2 of 8 test rows.*\n2 values of patient.*\n2 test rows are not later.*\nbilled alone.*\n$/,
    );
  },
};
