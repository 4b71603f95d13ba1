import { loopAround, type Script } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Hit, type Rule } from './rule.ts';

const MAX_SERIES = 8;
const NEEDED_LABELS = new Map([
  ...['plot', 'scatter', 'errorbar', 'step', 'semilogx', 'semilogy', 'loglog'].map(
    (name) => [name, 'xy'] as const,
  ),
  ['hist', 'x'],
  ['barh', 'x'],
  ['bar', 'y'],
  ['boxplot', 'y'],
]);
const LABELS = /^(set_|sup)?[xy]label$|^[xy]lab$/;
const QUANTITY =
  /^([\p{L} ]+ )?(time|duration|distance|height|depth|mass|temperature|pressure|concentration|velocity|speed|voltage|wavelength|dose)$/iu;
const HAS_NO_UNIT =
  /\b(in|relative|normali[sz]ed|scaled|standardi[sz]ed|dimensionless|log|cosine|euclidean|genetic|edit|tree|read|sequencing|probability|pseudo)\b/i;

/** pandas and seaborn label their own axes, so only Matplotlib's own calls count. */
function drawings(script: Script): Term[] {
  const isAxes = (owner: Term | undefined): boolean =>
    Boolean(
      owner &&
      (owner.is('index')
        ? isAxes(owner.owner)
        : /^matplotlib\.pyplot$|^ax(e?s|\d|_\w+)?$/.test(script.pathOf(owner))),
    );
  return script.all('call').filter(({ name, owner }) => NEEDED_LABELS.has(name) && isAxes(owner));
}

/** Each figure's calls: those since the one before was saved or shown. */
function figuresOf(script: Script): Term[][] {
  const figures: Term[][] = [[]];
  for (const call of script.all('call')) {
    figures.at(-1)?.push(call);
    if (/^(savefig|show)$/.test(call.name)) figures.push([]);
  }
  return figures;
}

function unlabelledInPython(script: Script): Hit[] {
  const drawn = new Set(drawings(script));
  const isInFunction = (call: Term): boolean => Boolean(call.around((outer) => outer.is('function')));
  // A helper, which may be in another file, can label any figure.
  const helpers = [...script.peers].flatMap((peer) => peer.all('call').filter(isInFunction));
  return figuresOf(script).flatMap((calls) => {
    const at = calls.find((call) => drawn.has(call));
    const isSelfLabelled = calls.some(
      (call) =>
        call.named.has('ax') ||
        /^(set_)?axis(_off)?$/.test(call.name) ||
        script.pathOf(call).startsWith('seaborn.'),
    );
    if (!at || isSelfLabelled || !/^(savefig|show)$/.test(calls.at(-1)?.name ?? '')) return [];
    const settings = [...calls, ...helpers].flatMap(({ name, named }) => [name, ...named.keys()]);
    const missing = Array.from(NEEDED_LABELS.get(at.name) ?? '').filter(
      (axis) =>
        !settings.some((name) => new RegExp(`${axis}(tick)?label${axis === 'x' ? 's?' : ''}$`).test(name)),
    );
    if (missing.length === 0) return [];
    return {
      at,
      message: `This figure has no label on its ${missing.join(' or ')} axis. Say what each axis shows, with its unit.`,
    };
  });
}

/** Base R labels an axis with the code that was plotted. */
function unlabelledInR(script: Script): Hit[] {
  if (script.all('call', /^(title|mtext)$/).length > 0) return [];
  return script.all('call', /^plot$/).flatMap((at) => {
    const showsCode = (part: Term, index: number): boolean =>
      index < 2 && part.text.includes('$') && !at.named.has(index === 0 ? 'xlab' : 'ylab');
    const bare = at.parts.length > 1 && !at.named.has('ann') ? at.parts.find(showsCode) : undefined;
    return bare
      ? {
          at,
          message: `An axis of this figure is labelled ${code(bare)}. Give \`xlab\` and \`ylab\`, with units.`,
        }
      : [];
  });
}

export const unlabelled: Rule = {
  check: 'figure.labels',
  severity: 'warning',
  find: (script) => (script.language === 'r' ? unlabelledInR(script) : unlabelledInPython(script)),
};

export const noUnit: Rule = {
  check: 'figure.units',
  severity: 'note',
  find: (script) =>
    script
      .all('call')
      .flatMap(({ name, parts, named }) => [
        ...(LABELS.test(name) ? parts.slice(0, 1) : []),
        ...[...named].flatMap(([key, value]) =>
          LABELS.test(key) || (name === 'labs' && /^[xy]$/.test(key)) ? value : [],
        ),
      ])
      .filter((label) => label.is('string', QUANTITY) && !HAS_NO_UNIT.test(label.name))
      .map((at) => ({ at, message: `The axis label "${at.name}" has no unit. Add it in brackets.` })),
};

export const secondAxis: Rule = {
  check: 'figure.second-axis',
  severity: 'note',
  find: (script) =>
    script
      .all('call')
      .filter((call) => {
        const isOverlaid =
          call.name === 'axis' &&
          (call.given('side') ?? call.parts[0])?.text === '4' &&
          script.all('call', /^par$/).some((par) => par.given('new'));
        const isSecondary = call.name.startsWith('scale_y_') && call.given('sec.axis')?.name === 'sec_axis';
        return (
          call.name === 'twinx' ||
          isOverlaid ||
          isSecondary ||
          (call.given('secondary_y')?.text ?? 'False') !== 'False'
        );
      })
      .map((at) => ({
        at,
        message: `${code(at)} adds a second y-axis, whose scale decides what seems to go together. Use two panels.`,
      })),
};

/** A loop that makes a panel or a figure in each pass draws one series in each. */
function seriesIn(script: Script, call: Term): number {
  const loop = loopAround(call);
  if (!loop?.is('loop')) return 1;
  const terms = loop.within();
  const changing = [loop, ...terms.filter((term) => term.is('assignment'))].flatMap(
    ({ parts: [target] }) => target?.within().map(({ name }) => name) ?? [],
  );
  const movesOn = terms.some(
    (term) =>
      term.is('call', /^(figure|subplots?|sca|savefig|show)$/) ||
      (script.language === 'r' && term.is('call', /^plot$/)),
  );
  return movesOn || call.owner?.within().some(({ name }) => name && changing.includes(name))
    ? 1
    : (script.lengthOf(loop.parts[1]) ?? 1);
}

export const tooManySeries: Rule = {
  check: 'figure.series',
  severity: 'note',
  find(script) {
    const labelled = new Set(drawings(script).filter((call) => call.given('label')));
    const onOneAxes = figuresOf(script).flatMap((calls) => {
      let panel = 0;
      const keyOf = (call: Term): string => {
        panel += Number(/^(figure|subplots?|add_subplot)$/.test(call.name));
        const scope = call.around((outer) => outer.is('function'))?.order;
        return labelled.has(call) ? `${scope} ${panel} ${call.owner?.text}` : '';
      };
      return [...Map.groupBy(calls, keyOf)].flatMap(([key, series]) => (key ? [series] : []));
    });
    const coloured = script
      .all('call', /^(lines|points)$/)
      .filter((call) => call.given('col')?.is('string') === false && call.given('col')?.is('call') === false);
    const counts = [
      ...[...onOneAxes, ...coloured.map((call) => [call])].map((series) => ({
        at: series[0],
        count: series.reduce((sum, call) => sum + seriesIn(script, call), 0),
      })),
      ...script
        .all('call', /^scale_colou?r_manual$/)
        .map((at) => ({ at, count: script.lengthOf(at.given('values')) ?? 0 })),
    ];
    return counts.flatMap(({ at, count }) =>
      at && count > MAX_SERIES
        ? {
            at,
            message: `${count} series share these axes, and a reader tells at most ${MAX_SERIES} apart. Use panels, or colour only those that matter.`,
          }
        : [],
    );
  },
};
