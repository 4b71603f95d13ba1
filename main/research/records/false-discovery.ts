/** Benjamini–Hochberg q-values, in the order of the p-values. The arithmetic is in the order of R's `p.adjust`. */
export function qValuesOf(pValues: readonly number[]): number[] {
  const count = pValues.length;
  const qValues = Array.from(pValues);
  const largestFirst = [...pValues.entries()].sort(([, a], [, b]) => b - a);
  let least = 1;
  for (const [above, [index, pValue]] of largestFirst.entries()) {
    least = Math.min(least, (count / (count - above)) * pValue);
    qValues[index] = least;
  }
  return qValues;
}
