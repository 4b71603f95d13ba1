import type { Script } from '../script.ts';
import type { Term } from '../syntax/term.ts';
import { code, type Rule } from './rule.ts';

const RAINBOW = /^(jet|rainbow|gist_rainbow|nipy_spectral|gist_ncar)(_r)?$/i;
const COLOUR_SETTING = /^(cmap|colormap|palette|colorscale|color_continuous_scale|image\.cmap)$/;
const MIN_POINTS = 7;
/** The widest figure that most journals print, 183 mm. */
const PAGE_INCHES = 7.2;
const FONT_SIZE =
  /^(\w*font_?size|labelsize|titlesize|base_size|pointsize|font\.size|\w+\.(label|title|font)size)$/;

/** Arguments, items of a dictionary, and assignments such as `rcParams["font.size"] = 6`. */
function settings(script: Script, name: RegExp): Term[] {
  return script.terms.flatMap((term) => {
    const [target, value] = term.parts;
    if (term.is('assignment')) return target?.owner && value && name.test(target.name) ? value : [];
    return [...term.named].flatMap(([key, given]) => (name.test(key) ? given : []));
  });
}

export const rainbow: Rule = {
  check: 'figure.rainbow',
  severity: 'warning',
  find(script) {
    const named = [
      ...settings(script, COLOUR_SETTING),
      ...script.all('call', /^(get_cmap|set_cmap|color_palette)$/).flatMap(({ parts }) => parts.slice(0, 1)),
    ].filter((term) => script.valueOf(term).is('string', RAINBOW));
    const called = script.terms.filter((term) =>
      script.language === 'r'
        ? term.is('call', /^(rainbow|matlab\.like2?|jet\.col(ors)?|tim\.colors)$/)
        : RAINBOW.test(term.name) && /^(cm|colormaps)$/.test(term.owner?.name ?? ''),
    );
    return [...named, ...called].map((at) => ({
      at,
      message: `${code(at)} is a rainbow scale, which shows edges that the data lack, and fails colour-blind readers. Use viridis or cividis.`,
    }));
  },
};

function widthsIn(script: Script): number[] {
  const sizes = settings(script, /^(figure\.)?figsize$/).map((size) => script.valueOf(size).parts[0]);
  const saved = script
    .all('call', /^(ggsave|pdf|svg)$/)
    .map((call) => (/^["']in|^$/.test(call.given('units')?.text ?? '') ? call.given('width') : undefined));
  return [...sizes, ...saved].map((width) => script.numberOf(width) ?? 0);
}

export const smallText: Rule = {
  check: 'figure.text-size',
  severity: 'note',
  find(script) {
    // Which size belongs to which figure is not known, so the narrowest figure is assumed.
    const widths = widthsIn(script);
    const hasDefault = script.all('call', /^(figure|subplots)$/).some((call) => !call.given('figsize'));
    const width =
      hasDefault && !script.mentions(/^figure\.figsize$/) ? 0 : (widths.toSorted((a, b) => a - b)[0] ?? 0);
    const scale = Math.min(1, PAGE_INCHES / width);
    const sizes = [
      ...settings(script, FONT_SIZE),
      ...script.all('call', /^element_text$/).flatMap((call) => call.given('size') ?? []),
    ];
    const [smallest] = sizes
      .map((at) => ({ at, points: (script.numberOf(at) ?? 0) * scale }))
      .filter(({ points }) => points > 0 && points < MIN_POINTS - 0.05)
      .toSorted((a, b) => a.points - b.points);
    if (!smallest) return [];
    const shrunk =
      scale < 1 ? ` once the figure, ${width} inches wide, is shrunk to a page's ${PAGE_INCHES}` : '';
    const points = Number(smallest.points.toFixed(1));
    return [
      {
        at: smallest.at,
        message: `This text is ${points} pt${shrunk}. Make it ${MIN_POINTS} pt or more at the final size.`,
      },
    ];
  },
};
