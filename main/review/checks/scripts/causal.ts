import { type Passage, placeIn } from '../../documents/document.ts';
import { sentenceAround } from '../../documents/sentences.ts';
import type { Remark } from '../../remark.ts';
import { formulaOf, isNamedIn, MODELS, variablesIn } from './rules/plan.ts';
import type { Analysis } from './rules/rule.ts';

const CORRELATIONS = /^(pearsonr|spearmanr|kendalltau|linregress|corrcoef|corr|cor|cor[._]test)$/;
const CAUSAL =
  /\b(?<!\b(?:the|a|of|all|its|other|common|main|leading)[ -])(caus(?:es|ed)(?! of)|(?:leads?|led) to|drives|drove|(?:is|are|was|were) driven by|result(?:s|ed) in(?! (?:Table|Fig|Sec|this|the|our))|(?:is|are|was|were) responsible for|has a causal effect)\b/gi;
const HEDGE =
  /\b(may|might|could|would|whether|if|not|no|cannot|nor|never|possibl\w+|perhaps|hypothes\w+|unclear|suggest\w*)\b|n[’']t\b|\?/i;
/** A design that can support such a claim. */
const DESIGN =
  /\b(?<!\b(?:not|non|no|a future)[- ])(randomi[sz]\w+|randomly (assigned|allocated)|(controlled|laboratory|field|natural) (experiment|trial)|instrumental variables?|difference-in-differences?|regression discontinuity|placebo|knock-?(out|down)|(were|was) (treated|incubated|exposed|injected)|simulat\w+)/i;

/** The variables of each correlation or regression. */
function associations({ scripts, parse }: Analysis): { names: string[]; path: string }[] {
  return scripts.flatMap((script) => [
    ...script.all('call', CORRELATIONS).map(({ owner, parts, place }) => {
      const columns = [...(owner?.owner ? [owner] : []), ...parts].map((part) => script.valueOf(part));
      const names = [...columns, ...parts].flatMap((column) =>
        column.is('index') ? column.parts.flatMap((part) => part.within()) : column,
      );
      return {
        names: [
          ...new Set(names.filter((term) => term.is('name') || term.is('string')).map(({ name }) => name)),
        ],
        path: place.path,
      };
    }),
    ...script.all('call', MODELS).map((model) => ({
      names: variablesIn(formulaOf(script, model, parse)).map(({ name }) => name),
      path: model.place.path,
    })),
  ]);
}

/** A sentence counts only if it names two variables of one analysis, and is neither hedged nor somebody else's. */
export function causalClaims(passages: Passage[], analysis: Analysis): Remark[] {
  const prose = passages.filter(({ isReference, kind }) => !isReference && kind !== 'quotation');
  const found = associations(analysis);
  if (found.length === 0 || [analysis.plan, ...prose].some((each) => DESIGN.test(each?.text ?? ''))) {
    return [];
  }
  return prose.flatMap((passage) =>
    [...passage.text.matchAll(CAUSAL)].flatMap(({ 0: verb, index }): Remark | [] => {
      const { start, end } = sentenceAround(passage.text, index);
      const sentence = passage.text.slice(start, end);
      const isCited = passage.spans.some(
        (span) => span.kind === 'citation' && span.start >= start && span.start < end,
      );
      const about = found.find(({ names }) => names.filter((name) => isNamedIn(sentence, name)).length > 1);
      if (!about || isCited || HEDGE.test(sentence)) return [];
      return {
        check: 'stats.causal',
        severity: 'warning',
        place: placeIn(passage, index),
        message: `"${verb}" claims a cause, but ${about.path} only measures an association. Write "is associated with", or describe the design that supports the claim.`,
        about: sentence,
      };
    }),
  );
}
