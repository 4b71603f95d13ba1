import { shorten } from '../../shared/wording.ts';

const MAX_STRING = 1500;
const MIN_STRING = 80;
/** Lists this short are shapes and the like, which make no sense in part. */
const ALWAYS_WHOLE = 6;

/** Cuts lists and strings until the JSON fits `budget` characters. `omitted` counts what each list lost. */
export function withinBudget<Value extends object>(
  value: Value & { omitted?: Record<string, number> },
  budget: number,
): Value & { omitted?: Record<string, number> } {
  for (let items = budget / 20; ; items *= 0.8) {
    const omitted = { ...value.omitted };
    const keep = Math.max(ALWAYS_WHOLE, Math.floor(items));
    const characters = Math.min(MAX_STRING, Math.max(MIN_STRING, Math.floor(items * 40)));
    const cut = (part: unknown, name: string): unknown => {
      if (typeof part === 'string') return shorten(part, characters);
      if (typeof part !== 'object' || part === null) return part;
      const entries = Object.entries(part).filter(([, item]) => item !== undefined);
      // An object with many keys is a list of names in effect.
      const most = Array.isArray(part) ? keep : Math.max(keep, 20);
      if (entries.length > most) omitted[name] = (omitted[name] ?? 0) + entries.length - most;
      const kept = entries.slice(0, most);
      if (Array.isArray(part)) return kept.map(([, item]) => cut(item, name));
      return Object.fromEntries(kept.map(([key, item]) => [shorten(key, characters), cut(item, key)]));
    };
    const result = { ...(cut(value, '') as Value), ...(Object.keys(omitted).length > 0 && { omitted }) };
    if (items < 1 || JSON.stringify(result).length <= budget) return result;
  }
}
