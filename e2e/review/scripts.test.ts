import { expect, test } from 'vitest';
import { RULES } from '../../main/review/checks/scripts/rules/all.ts';
import { checkScripts } from '../../main/review/checks/scripts/scripts.ts';
import { subjectOf } from './subject.ts';

const IMPORTS =
  'import numpy as np, random\nimport matplotlib.pyplot as plt\nfrom sklearn.model_selection import train_test_split\n';
const PLAN =
  'We regress the score on the treatment, with age and body mass index as covariates.\n\n- Treatment may interact with age.';
const SAVE = '\nplt.xlabel("Day"); plt.ylabel("Count"); plt.savefig("a.png")';

/** The check, the language, code that provokes it, and near misses. */
const CASES = [
  [
    'stats.seed',
    'py',
    'x = np.random.normal(size=9)',
    'np.random.seed(1)\nx = np.random.normal(size=9)',
    'np.random.default_rng(1).normal()',
  ],
  ['stats.seed', 'py', 'def main(): rng = np.random.default_rng()\nmain()', '# np.random.default_rng()'],
  [
    'stats.seed',
    'py',
    'np.random.seed(1)\nrandom.shuffle(x)',
    'random.seed(1)\nrandom.shuffle(x)',
    'rng = random.Random(1)\nrng.shuffle(x)',
  ],
  [
    'stats.seed',
    'py',
    'train_test_split(x, y)',
    'train_test_split(x, y, random_state=0)',
    'train_test_split(x, shuffle=False)',
  ],
  [
    'stats.seed',
    'R',
    'd |> dplyr::slice_sample(n = 5)',
    'set.seed(1)\nrnorm(5)',
    'sample <- d$sample',
    'unused <- function() rnorm(1)',
  ],
  [
    'stats.multiple-tests',
    'py',
    'ps = [stats.ttest_ind(a[g], b[g]) for g in genes]',
    'ps = [stats.ttest_ind(a[g], b[g]) for g in genes]\nmultipletests(ps)',
    'for g in ["a", "b"]:\n  stats.ttest_ind(a[g], b[g])',
    'for i in range(999):\n  stats.ttest_ind(rng.permutation(a), b)',
    'for g in genes:\n  r, _ = stats.pearsonr(a[g], b)',
  ],
  [
    'stats.multiple-tests',
    'py',
    'def t(c): return wilcoxon(d[c])\nt("a"); t("b"); t("c")',
    'if ok:\n  ttest_ind(a, b)\nelse:\n  mannwhitneyu(a, b)\nwilcoxon(c)\nshapiro(a)',
  ],
  [
    'stats.multiple-tests',
    'R',
    't.test(a); t.test(b); chisq.test(m)',
    't.test(a); t.test(b)',
    't.test(a); t.test(b); t.test(c); alpha <- 0.05 / 3',
  ],
  [
    'stats.multiple-tests',
    'R',
    'sapply(genes, function(g) t.test(d[[g]])$p.value)',
    'p.adjust(sapply(genes, \\(g) t.test(d[[g]])$p.value))',
  ],
  [
    'stats.unplanned',
    'py',
    'smf.ols("score ~ C(treat) + np.log(income)", data=d)',
    'smf.ols("score ~ C(treat) * age_years + bmi", data=d)',
  ],
  [
    'stats.unplanned',
    'R',
    'f <- score ~ treatment * bmi\nlm(f, d)',
    'lmer(score ~ treatment:age + I(age^2) + (1 | clinic), d)',
  ],
  [
    'domain.dimensions',
    'py',
    'x = d["mass_kg"] + time_s',
    'x = mass_kg + d.load_kg',
    'x = mean_m - mean_s',
    'x = speed_km_h * time_h + start_km',
  ],
  ['domain.dimensions', 'R', 'd$height_cm - d$weight_kg', 'plot(y ~ height_cm + weight_kg)'],
  [
    'domain.degrees',
    'py',
    'np.sin(angle_deg)',
    'np.sin(np.radians(angle_deg))',
    'np.sin(angle_deg * np.pi / 180)',
  ],
  [
    'domain.degrees',
    'py',
    'np.cos(d["lat"])',
    'lat, lon = map(np.radians, p)\nnp.cos(lat)',
    'np.cos(latency)',
  ],
  ['domain.degrees', 'R', 'sin(45)', 'sin(45 * pi / 180)'],
  [
    'domain.distance',
    'py',
    'dlat = lat2 - lat1\nnp.sqrt(dlat**2 + (lon2 - lon1)**2)',
    'np.hypot(lat2 - lat1, (lon2 - lon1) * k)',
    '((lat - lat0)**2 + (lon - lon0)**2).argmin()',
  ],
  [
    'domain.distance',
    'py',
    'pdist(d[["lat", "lon"]])',
    'pairwise_distances(d[["lat", "lon"]], metric="haversine")',
  ],
  ['domain.distance', 'R', 'dist(cbind(d$lon, d$lat))', 'dist(cbind(d$x, d$y))'],
  [
    'domain.crs',
    'py',
    'gpd.GeoDataFrame(d, geometry=gpd.points_from_xy(d.x, d.y))',
    'gpd.GeoDataFrame(d, geometry=gpd.points_from_xy(d.x, d.y)).set_crs(4326)',
    'gpd.GeoDataFrame(d, geometry=other.geometry)',
  ],
  [
    'domain.crs',
    'R',
    'd %>% st_as_sf(coords = c("x", "y"))',
    'st_as_sf(d, coords = c("x", "y"), crs = 4326)',
    'p <- st_as_sf(d, coords = 1:2)\nst_crs(p) <- 4326',
  ],
  [
    'domain.bed-length',
    'py',
    'd = read("a.bed")\nn = d["end"] - d["start"] + 1',
    'd = read("a.gff")\nn = d.end - d.start + 1',
    'd = read("a.bed")\nn = d.end - d.start',
  ],
  [
    'domain.bed-length',
    'R',
    'd$chromEnd + 1L - d$chromStart',
    'd <- rtracklayer::import("a.bed")\nd$end - d$start + 1',
  ],
  [
    'domain.strand',
    'py',
    'for chrom, start, end, strand in rows:\n  s = genome[chrom][start:end]',
    'for start, end, strand in rows:\n  s = seq[start:end].reverse_complement()',
    's = seq[start:end]',
  ],
  [
    'domain.smiles',
    'py',
    'Chem.MolFromSmiles("CC(C)(C)(C)C")',
    'Chem.MolFromSmiles("C[N+](C)(C)C")',
    'smiles = "smiles_column"',
  ],
  [
    'domain.smiles',
    'R',
    'smiles <- c(a = "CCO", b = "c1ccccc")',
    'smiles <- c("CN(=O)=O", "Cn1cnc2c1c(=O)n(C)c(=O)n2C", "C/C=C\\\\C")',
  ],
  [
    'domain.nominal-mean',
    'py',
    'd.groupby("arm")["zip_code"].mean()',
    'd.groupby("zip_code").mean()',
    '(d.race == 2).mean()',
  ],
  ['domain.nominal-mean', 'R', 'summarise(d, m = mean(ethnicity))', 'mean(d$age_by_race)'],
  [
    'domain.kinetic-bounds',
    'py',
    'def mm(s, vmax, km): return s\ncurve_fit(mm, s, v)',
    'def mm(s, vmax, km): return s\ncurve_fit(mm, s, v, bounds=(0, np.inf))',
    'curve_fit(lambda km, a: a * km, x, y)',
  ],
  [
    'domain.kinetic-bounds',
    'R',
    'nls(v ~ Vmax * s / (Km + s), d)',
    'nls(v ~ Vmax * s / (Km + s), d, lower = 0, algorithm = "port")',
  ],
  [
    'figure.labels',
    'py',
    'ax.plot(x, y); ax.set_xlabel("Day"); fig.savefig("a.png")',
    'ax.plot(x, y); ax.set(xlabel="Day", ylabel="Count"); fig.savefig("a.png")',
    'd.plot("x", "y"); plt.savefig("a.png")',
  ],
  [
    'figure.labels',
    'R',
    'plot(d$x, d$y, xlab = "Day")',
    'plot(d$x, d$y, xlab = "Day", ylab = "Count")',
    'plot(fit)',
  ],
  [
    'figure.units',
    'py',
    'ax.set_xlabel("Reaction time")',
    'ax.set_xlabel("Reaction time (ms)")',
    'ax.set_ylabel("Relative mass")',
  ],
  ['figure.units', 'R', 'p + labs(x = "Temperature")', 'p + labs(title = "Temperature")'],
  ['figure.second-axis', 'py', 'right = ax.twinx()', 'd.plot(secondary_y=False)'],
  [
    'figure.second-axis',
    'R',
    'scale_y_continuous(sec.axis = sec_axis(~ . * 9))',
    'scale_y_continuous(sec.axis = dup_axis())',
  ],
  [
    'figure.series',
    'py',
    `for i in range(9):\n  plt.plot(y[i], label=i)${SAVE}`,
    `for i in range(8):\n  plt.plot(y[i], label=i)${SAVE}`,
    `for i in range(9):\n  axes[i].plot(y[i], label=i)${SAVE}`,
    `for i in range(99):\n  plt.plot(y[i], color="grey")${SAVE}`,
  ],
  [
    'figure.series',
    'R',
    'for (i in 1:9) lines(y[[i]], col = i)',
    'for (i in 1:99) lines(y[[i]], col = "grey")',
  ],
  ['figure.rainbow', 'py', 'plt.imshow(z, cmap=plt.cm.jet)', 'plt.imshow(z, cmap="viridis"); engine = "jet"'],
  ['figure.rainbow', 'R', 'image(z, col = rainbow(9))', 'fish <- d$rainbow'],
  ['figure.text-size', 'py', 'plt.rcParams["font.size"] = 6', 'plt.rcParams.update({"font.size": 7})'],
  [
    'figure.text-size',
    'py',
    'plt.figure(figsize=(14, 4)); plt.legend(fontsize=9)',
    'plt.figure(figsize=(7, 4)); plt.legend(fontsize=9)',
  ],
  ['figure.text-size', 'R', 'theme(text = element_text(size = 5))', 'geom_point(size = 1)'],
];

const checksOn = async (files: Record<string, string>, more = {}) =>
  (await checkScripts(await subjectOf(files, more))).map(({ check }) => check);
const ran = (...paths: string[]) => ({
  steps: [{ run: { inputs: paths.map((path) => ({ path, role: 'code' })) } }],
});

test.each(CASES)('%s in %s: %j', async (check, extension, wrong, ...nearMisses) => {
  const on = (code: string) =>
    checksOn({ [`a.${extension}`]: (extension === 'py' ? IMPORTS : '') + code, 'PLAN.md': PLAN });
  expect(await on(wrong)).toEqual([check]);
  for (const code of nearMisses) expect(await on(code), code).toEqual([]);
});

test('every rule has a case', () => {
  expect(new Set(CASES.map(([check]) => check))).toEqual(new Set(RULES.map(({ check }) => check)));
});

test.each([
  ['Drinking coffee causes poor sleep.', ['stats.causal']],
  ['Coffee may cause poor sleep, or it leads to none.', []],
  ['Coffee leads to poor sleep [@other].', []],
  ['Rounding leads to ties in coffee.', []],
  ['People were randomised. Coffee causes poor sleep.', []],
])('causal wording: %s', async (text, expected) => {
  expect(await checksOn({ 'a.md': text, 'a.py': 'd["coffee_cups"].corr(d["sleep"])' }, ran('a.py'))).toEqual(
    expected,
  );
});

test('a seed counts in any file of the same run, and a missing file is a note', async () => {
  const files = { 'a.md': 'Text.', 'a.R': 'rnorm(1)', 'setup.R': 'set.seed(1)' };
  expect(await checksOn(files, ran('a.R', 'setup.R'))).toEqual([]);
  expect(await checksOn(files, ran('a.R', 'gone.R'))).toEqual(['stats.unchecked', 'stats.seed']);
});

test('a finding has its cell and line, past magics, chunks and broken code', async () => {
  const cell = (source: string) => ({ cell_type: 'code', source, outputs: [] });
  const cells = [
    '%matplotlib inline\nimport random',
    '%%bash\nls -l | wc',
    '!ls\n"é😀"; random.random()',
  ].map(cell);
  const remarksOn = async (files: Record<string, string>) => await checkScripts(await subjectOf(files));
  expect(await remarksOn({ 'a.ipynb': JSON.stringify({ cells }) })).toMatchObject([
    { place: { cell: 3, line: 2 }, message: expect.stringMatching(/^`random.random\(\)`/) },
  ]);
  expect(await remarksOn({ 'a.Rmd': 'Text\n\n```{r setup}\n1\nrunif(1)\n```' })).toMatchObject([
    { place: { line: 5 } },
  ]);
  expect(await remarksOn({ 'a.py': 'ax.twinx()\ndef (:' })).toMatchObject([
    { check: 'stats.unchecked', place: { line: 2 } },
    { check: 'figure.second-axis' },
  ]);
  expect(await checksOn({ 'a.py': `x = ${'['.repeat(9000)}${']'.repeat(9000)}` })).toEqual([
    'stats.unchecked',
  ]);
});
