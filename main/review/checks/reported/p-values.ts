import { compiled, igamc, incbet } from 'cephes';

await compiled;

export type Statistic = 't' | 'F' | 'r' | 'χ2' | 'z' | 'Q';

function upperChiSquare(value: number, df: number): number {
  if (!Number.isFinite(value)) return 0;
  try {
    return igamc(df / 2, value / 2);
  } catch {
    // It reports an underflow, which happens far out in either tail.
    return Number(value < df);
  }
}

function upperF(value: number, df1: number, df2: number): number {
  return incbet(df2 / 2, df1 / 2, df2 / (df2 + df1 * value));
}

/** Two-tailed for t, r and z, and the upper tail for the rest. `size` is the statistic without its sign. */
export function pValue(statistic: Statistic, size: number, [df = 1, df2 = 1]: number[]): number {
  switch (statistic) {
    case 't':
      return upperF(size ** 2, 1, df);
    case 'r':
      return size >= 1 ? 0 : upperF((size ** 2 * df) / (1 - size ** 2), 1, df);
    case 'F':
      return upperF(size, df, df2);
    case 'z':
      return upperChiSquare(size ** 2, 1);
    default:
      return upperChiSquare(size, df);
  }
}
