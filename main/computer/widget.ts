/** An element's place: its process, then one step for its window and one for each level below. */
export interface Place {
  pid: number;
  steps: string[];
}

/** An element, as it was when it was read. */
export interface Widget {
  steps: string[];
  role: string;
  name: string;
  /** Null if it has none, or if it is secret. */
  value: string | null;
  isSecret: boolean;
  /** Words such as `checked` and `read-only`. */
  states: string[];
  actions: string[];
  /** Whatever is in it was not read. */
  isUnopened: boolean;
}

export interface RunningApp {
  pid: number;
  name: string;
  windows: { step: string; title: string }[];
}

/** Within an element, from its top left. Without them, its middle. */
export interface Spot extends Place {
  x?: number;
  y?: number;
}

export type Deed =
  | { type: 'action'; action: string }
  | { type: 'set'; value: string }
  | { type: 'type'; text: string }
  | { type: 'keys'; key: string; held: string[] }
  | { type: 'click'; button: 'left' | 'right'; count: number }
  | { type: 'scroll'; right: number; down: number }
  | { type: 'drag'; to: Spot };

export function keyOf({ steps }: Pick<Place, 'steps'>): string {
  return steps.join('\n');
}
