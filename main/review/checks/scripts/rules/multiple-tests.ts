import { loopAround, type Script } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Rule } from './rule.ts';

const FEW = 2;
/** Tests of a model's assumptions, such as Shapiro's and Levene's, are not among them. */
const TESTS =
  /^(ttest_(ind|rel|1samp|ind_from_stats)|mannwhitneyu|wilcoxon|ranksums|kruskal|f_oneway|chi2_contingency|chisquare|fisher_exact|ks_2samp|binomtest|proportions_ztest|logrank_test|pearsonr|spearmanr|kendalltau|(t|wilcox|chisq|fisher|cor|kruskal|prop|binom|mcnemar)[._]test)$/;
const CORRECTION =
  /multipletests|multicomp|p[._]?adj|adj(ust(ed)?)?[._]?p|false_discovery|bonferroni|benjamini|[sš]id[aá]k|tukey|dunnett|(?<![a-z])(holm|fdr|q[._]?val)/i;
const SIMULATION =
  /^(permut\w*|shuffle|choice|sample|resample|normal|standard_normal|rvs|randn?|r(norm|unif|binom|pois))$/;

/** As in `r, _ = pearsonr(x, y)`. */
function ignoresP({ parent }: Term): boolean {
  if (parent?.is('index')) return parent.parts[0]?.text === '0';
  if (parent?.is('assignment')) return parent.parts[0]?.parts[1]?.text === '_';
  return Boolean(parent?.is('name', /^(statistic|correlation|estimate|conf\.int)$/));
}

/** Infinite in a loop of unknown length. A simulation's tests are one result. */
function timesRun(script: Script, call: Term, hops = 3): number {
  const loop = loopAround(call);
  if (loop?.within().some((term) => term.is('call', SIMULATION))) return 0;
  if (loop) {
    return (
      (script.lengthOf(loop.parts[Number(loop.is('loop'))]) ?? Infinity) * timesRun(script, loop, hops) || 0
    );
  }
  const { name } = call.around((outer) => outer.is('function')) ?? {};
  const callers = name && hops > 0 ? script.all('call').filter((each) => each.name === name) : [];
  return callers.length > 0
    ? callers.reduce((sum, caller) => sum + timesRun(script, caller, hops - 1), 0)
    : 1;
}

function corrects(script: Script): boolean {
  const dividesAlpha = ({ parts: [level] }: Term): boolean => /^(0?\.0[15]|alpha)$/i.test(level?.text ?? '');
  const multipliesP = ({ parts }: Term): boolean =>
    parts.some((part) => part.is('name', /^p([._]?val(ue)?s?)?$/i));
  return (
    script.mentions(CORRECTION) ||
    script
      .all('operation', /^\/$/)
      .some((division) => dividesAlpha(division) && division.parts[1]?.text !== '2') ||
    script.all('operation', /^\*$/).some(multipliesP)
  );
}

export const uncorrected: Rule = {
  check: 'stats.multiple-tests',
  severity: 'warning',
  find(script, { scripts }) {
    const all = script.all('call', TESTS).filter((call) => !ignoresP(call));
    // Of two tests on either side of an `else`, only one runs.
    const isFallback = (call: Term): boolean => {
      const choice = call.around((outer) => outer.is('alternative'))?.parent;
      return Boolean(choice?.within().some((term) => term.order < call.order && term.is('call', TESTS)));
    };
    const tests = all.filter((call) => !isFallback(call)).map((at) => ({ at, times: timesRun(script, at) }));
    const count = tests.reduce((sum, { times }) => sum + times, 0);
    const at = tests.toSorted((a, b) => b.times - a.times || 0)[0]?.at;
    if (!at || count <= FEW || scripts.some(corrects)) return [];
    const what = count === Infinity ? `${code(at)} runs in a loop` : `This script makes ${count} tests`;
    const fix = script.language === 'r' ? 'p.adjust' : 'scipy.stats.false_discovery_control';
    return [
      {
        at,
        message: `${what}, with no correction for their number. Adjust the p-values, as with \`${fix}\`, or say that they are uncorrected.`,
      },
    ];
  },
};
