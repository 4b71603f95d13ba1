import { visibleText } from '../sources/plain-text.ts';
import type { Passwords } from './passwords.ts';
import { hostOf, type Sites } from './sites.ts';

const MAX_TEXT_LENGTH = 1000;
/** Of a long table or list, so that what follows it is in sight too. */
const SHOWN_REPEATS = 25;
const REPEATING = new Set(['row', 'listitem', 'option']);
const CELLS = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);
const FLAGS = ['checked', 'disabled', 'expanded', 'invalid', 'pressed', 'required', 'selected'] as const;

/** As Playwright's `ariaSnapshotJSON` gives it. */
export interface Node extends Partial<Record<(typeof FLAGS)[number], boolean | string>> {
  role: string;
  name?: string;
  text?: string;
  ref?: string;
  url?: string;
  placeholder?: string;
  cursor?: string;
  baseURI?: string;
  children?: (Node | string)[];
}

interface Terms {
  passwords: Pick<Passwords, 'hideIn' | 'hideValue'>;
  sites: Pick<Sites, 'isApproved'>;
  isFolded: boolean;
}

export function findNode(nodes: (Node | string)[], ref: string): Node | undefined {
  for (const node of nodes) {
    const found = typeof node !== 'string' && (node.ref === ref ? node : findNode(node.children ?? [], ref));
    if (found) return found;
  }
  return undefined;
}

/** The accessibility tree as indented lines. */
export function outlineOf(roots: (Node | string)[], { passwords, sites, isFolded }: Terms): string[] {
  const lines: string[] = [];
  const shown = (text: string): string => {
    const whole = visibleText(passwords.hideIn(text));
    return whole.length > MAX_TEXT_LENGTH ? `${whole.slice(0, MAX_TEXT_LENGTH).toWellFormed()}…` : whole;
  };
  const lineOf = (node: Node): string => {
    const { role, name, text, ref, url, placeholder } = node;
    const words = [
      role,
      name && `"${shown(name)}"`,
      ref && `[${ref}]`,
      ...FLAGS.map((flag) => node[flag] && (node[flag] === true ? flag : `${flag}=${node[flag]}`)),
      placeholder && `placeholder="${shown(placeholder)}"`,
      url && `→ ${shown(url)}`,
    ];
    const value = text ? `: ${shown(role === 'textbox' ? passwords.hideValue(text) : text)}` : '';
    return words.filter(Boolean).join(' ') + value;
  };
  const add = (nodes: (Node | string)[], indent: string, parent?: Node): void => {
    let repeats = 0;
    for (const node of nodes) {
      if (typeof node === 'string') {
        lines.push(`${indent}text: ${shown(parent?.role === 'textbox' ? passwords.hideValue(node) : node)}`);
      } else if (!(isFolded && REPEATING.has(node.role) && ++repeats > SHOWN_REPEATS)) addNode(node, indent);
    }
    if (repeats > SHOWN_REPEATS) {
      lines.push(
        `${indent}… ${repeats - SHOWN_REPEATS} more like these. Give \`find\`, or their parent's \`ref\`.`,
      );
    }
  };
  const addNode = (node: Node, indent: string): void => {
    const { role, ref, baseURI, children = [] } = node;
    if (role === 'iframe' && !sites.isApproved(baseURI ?? '')) {
      lines.push(
        `${indent}iframe [${ref}] of ${hostOf(baseURI ?? '')}. Give its \`ref\` to ask for that site.`,
      );
    } else if (role === 'row' && children.length > 0 && children.every(isPlainCell)) {
      const cells = children.map(({ name, text }) => shown(name ?? text ?? ''));
      lines.push(`${indent}row${ref ? ` [${ref}]` : ''}: ${cells.join(' | ')}`.slice(0, 4 * MAX_TEXT_LENGTH));
    } else if (role === 'generic' && !node.name && !node.text && !node.cursor) add(children, indent, node);
    else {
      lines.push(indent + lineOf(node));
      add(children, `${indent} `, node);
    }
  };
  add(roots, '');
  return lines;
}

function isPlainCell(node: Node | string): node is Node {
  return typeof node !== 'string' && CELLS.has(node.role) && !node.children?.length && !node.cursor;
}
