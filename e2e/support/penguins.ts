import { readFileSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from './sandbox.ts';
import { bash, type Step, write } from './scripted-model.ts';

// The Palmer penguins (Horst, Hill and Gorman 2020; data from Palmer Station LTER), as vega-datasets ships them.
const DATA = readFileSync(path.join(REPOSITORY, 'node_modules/vega-datasets/data/penguins.json'), 'utf8');

const SCRIPT = `import json

import matplotlib

matplotlib.use("Agg")
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

X, Y = "Flipper Length (mm)", "Body Mass (g)"
penguins = pd.read_json("penguins.json").dropna(subset=[X, Y])
slope, intercept = np.polyfit(penguins[X], penguins[Y], 1)

figure, axes = plt.subplots(figsize=(6.4, 4.4), dpi=150, layout="constrained")
for species, group in penguins.groupby("Species"):
    axes.scatter(group[X], group[Y], s=16, alpha=0.75, linewidths=0, label=species)
ends = np.array([penguins[X].min(), penguins[X].max()])
axes.plot(ends, slope * ends + intercept, color="0.2")
axes.set(xlabel=X, ylabel=Y)
axes.spines[["top", "right"]].set_visible(False)
axes.legend(frameon=False)
figure.savefig("fit.png")

fit = {"n": len(penguins), "slope": slope, "intercept": intercept, "r2": penguins[X].corr(penguins[Y]) ** 2}
with open("fit.json", "w") as file:
    json.dump(fit, file, indent=2)
print(json.dumps(fit))
`;

function answer(printed: string): string {
  const { n, slope, intercept, r2 } = JSON.parse(/\{.*\}/.exec(printed)?.[0] ?? '{}');
  return `Body mass rises by **${slope?.toFixed(1)} g** for each millimetre of flipper, in the model $m = a + b\\,\\ell$.

| Estimate | Value |
|---|---|
| Slope, $b$ (g/mm) | ${slope?.toFixed(2)} |
| Intercept, $a$ (g) | ${intercept?.toFixed(1)} |
| $R^2$ | ${r2?.toFixed(3)} |
| Penguins measured | ${n} |`;
}

/** Ordinary least squares, worked out here so that the agent's numbers are checked against something else. */
function leastSquares() {
  const points = (JSON.parse(DATA) as Record<string, number>[])
    .map((row) => ({ x: row['Flipper Length (mm)'], y: row['Body Mass (g)'] }))
    .filter(({ x, y }) => x !== null && y !== null);
  const mean = (of: (point: { x: number; y: number }) => number) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [x, y] = [mean((point) => point.x), mean((point) => point.y)];
  const slope = mean((point) => (point.x - x) * (point.y - y)) / mean((point) => (point.x - x) ** 2);
  return { n: points.length, slope, intercept: y - slope * x };
}

/** The main job: `model.on(PENGUINS.question, ...PENGUINS.steps)` in a project that holds `PENGUINS.files`. */
export const PENGUINS = {
  files: { 'penguins.json': DATA },
  question: 'How does body mass depend on flipper length?',
  command: 'python3 fit.py',
  /** The first two need approval. The answer quotes what the script really printed. */
  steps: [
    {
      reasoning: 'A straight line through all the complete rows answers this.',
      say: 'I will fit a line and draw it.',
      ...write('fit.py', SCRIPT),
    },
    bash('python3 fit.py'),
    { say: answer },
  ] satisfies Step[],
  outputs: ['fit.json', 'fit.png'],
  inputs: ['fit.py', 'penguins.json'],
  /** About 342, 49.69 and -5780.8. */
  fit: leastSquares(),
};
