import type { Script } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Rule } from './rule.ts';

const SEED_ARGUMENTS = ['random_state', 'seed', 'rng', 'random_seed'];
const SEEDS_ALL = /^(seed_everything|set_(random_|all_|global_)?seeds?)$/;
const NEW_GENERATOR = /^(numpy\.random\.(default_rng|RandomState)|random\.Random)$/;
const ESTIMATOR =
  /^(sklearn|umap|scipy\.stats)\b.*\.(train_test_split|\w*ShuffleSplit|Repeated\w*KFold|RandomizedSearchCV|(RandomForest|ExtraTrees|MLP)\w+|(MiniBatch)?KMeans|GaussianMixture|UMAP|resample|rvs|bootstrap)$/;
const R_DRAW =
  /^(r(norm|unif|binom|nbinom|pois|exp|gamma|beta|chisq|t|lnorm|weibull|multinom)|mvrnorm|sample(\.int|_n|_frac)?|slice_sample|boot|kmeans|randomForest|ranger|createDataPartition|createFolds|initial_split|cv\.glmnet|Rtsne|mice)$/;
const R_SEED = /^(set\.seed|with_seed|local_seed|clusterSetRNGStream)$/;

/** Python has several generators, each with its own seed. */
const GENERATORS = [
  { draws: /^numpy\.random\.(?!seed|default_rng|[gs]et_state)[a-z_]+$/, seed: 'numpy.random.seed' },
  { draws: /^random\.(?!seed|[gs]etstate)[a-z_]+$/, seed: 'random.seed' },
  { draws: /^torch\.(rand\w*|normal|bernoulli|multinomial)$/, seed: 'torch.manual_seed' },
];

/** The function that would make a call repeatable. Undefined if it draws from no shared generator. */
function seedFor(script: Script, call: Term): string | undefined {
  if (call.given(...SEED_ARGUMENTS, 'generator') || call.parts.some(({ text }) => text.startsWith('**'))) {
    return undefined;
  }
  if (script.language === 'r') return R_DRAW.test(call.name) ? 'set.seed' : undefined;
  const path = script.pathOf(call);
  const shuffle = call.named.get('shuffle')?.text;
  const usesNumpy =
    (ESTIMATOR.test(path) && shuffle !== 'False') ||
    (call.name.endsWith('KFold') && shuffle === 'True') ||
    (call.name === 'sample' && Boolean(call.owner && call.given('n', 'frac')));
  return usesNumpy ? 'numpy.random.seed' : GENERATORS.find(({ draws }) => draws.test(path))?.seed;
}

function hasArgument({ parts, named }: Term): boolean {
  return [...parts, ...named.values()].some(({ text }) => !/^(None|NULL)$/.test(text));
}

/** A module of helpers has functions that this analysis never uses. */
function isReached(script: Script, call: Term): boolean {
  const { name } = call.around((outer) => outer.is('function') && outer.name !== '') ?? {};
  const isUse = (term: Term): boolean =>
    term.name === name &&
    (term.is('call') || (term.is('name') && term.parent?.parts[1]?.is('function') !== true));
  return !name || name.startsWith('__') || [...script.peers].some(({ terms }) => terms.some(isUse));
}

export const unseeded: Rule = {
  check: 'stats.seed',
  severity: 'warning',
  find(script) {
    const seeds = new Set(
      [...script.peers].flatMap((peer) =>
        peer.all('call', /seed|RNG/).flatMap((call) => {
          if (SEEDS_ALL.test(call.name)) return 'all';
          if (!hasArgument(call)) return [];
          return R_SEED.test(call.name) ? 'set.seed' : peer.pathOf(call);
        }),
      ),
    );
    const fixFor = (call: Term): string | undefined => {
      if (NEW_GENERATOR.test(script.pathOf(call)) && !hasArgument(call)) return 'Pass it a number.';
      const seed = seedFor(script, call);
      return seed && !seeds.has(seed) && !seeds.has('all') ? `Call \`${seed}\` first.` : undefined;
    };
    const at = script.all('call').find((call) => fixFor(call) && isReached(script, call));
    if (!at) return [];
    return [
      {
        at,
        message: `${code(at)} is random and has no seed, so the result changes from run to run. ${fixFor(at)}`,
      },
    ];
  },
};
