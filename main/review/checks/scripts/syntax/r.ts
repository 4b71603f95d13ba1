import type { Node } from 'web-tree-sitter';
import { type Piece, type Shape, Term } from './term.ts';

function shapeOfOperation(operator: string, left: Term, right: Term): Shape {
  if (/^(<<?-|=)$/.test(operator)) return { kind: 'assignment', parts: [left, right] };
  if (/^->>?$/.test(operator)) return { kind: 'assignment', parts: [right, left] };
  if (/^(\|>|%<?>%)$/.test(operator) && (right.is('call') || right.is('name'))) {
    const { name, owner, parts, named } = right;
    return { kind: 'call', name, owner, parts: [left, ...parts], named: [...named] };
  }
  return { kind: 'operation', name: operator.replace('**', '^'), parts: [left, right] };
}

export function rTerm(node: Node, piece: Piece): Term {
  const read = (child: Node): Term => rTerm(child, piece);
  const make = (shape: Shape): Term => new Term(shape, node, piece);
  const field = (name: string, parent = node): Term => {
    const child = parent.childForFieldName(name);
    return child ? read(child) : make({ kind: 'other' });
  };
  const textOf = (name: string): string => node.childForFieldName(name)?.text ?? '';
  const argumentsOf = (): Required<Pick<Shape, 'parts' | 'named'>> => {
    const given = node.childForFieldName('arguments')?.childrenForFieldName('argument') ?? [];
    const pairs = given.map((each): [string, Term] => [field('name', each).name, field('value', each)]);
    return {
      parts: pairs.flatMap(([name, value]) => (name ? [] : value)),
      named: pairs.filter(([name]) => name),
    };
  };
  switch (node.type) {
    case 'identifier':
      return make({ kind: 'name', name: node.text.replaceAll('`', '') });
    case 'integer':
    case 'float':
      return make({ kind: 'number', name: node.text.replace(/L$/, '') });
    case 'string':
      return make({ kind: 'string', name: textOf('content') });
    case 'parenthesized_expression':
      return field('body');
    case 'extract_operator':
    case 'namespace_operator':
      return make({ kind: 'name', name: field('rhs').name, owner: field('lhs') });
    case 'subset':
    case 'subset2': {
      const [owner, { parts }] = [field('function'), argumentsOf()];
      const column = parts.length === 1 && parts[0]?.is('string') ? parts[0].name : undefined;
      return make(column ? { kind: 'name', name: column, owner } : { kind: 'index', owner, parts });
    }
    case 'call': {
      const { name, owner } = field('function');
      return make({ kind: /^(c|list)$/.test(name) ? 'list' : 'call', name, owner, ...argumentsOf() });
    }
    case 'binary_operator':
      return make(shapeOfOperation(textOf('operator'), field('lhs'), field('rhs')));
    case 'unary_operator':
      return make({ kind: 'operation', name: textOf('operator'), parts: [field('rhs')] });
    case 'for_statement':
    case 'while_statement':
    case 'repeat_statement':
      return make({ kind: 'loop', parts: [field('variable'), field('sequence'), field('body')] });
    case 'if_statement': {
      const otherwise = make({ kind: 'alternative', parts: [field('alternative')] });
      return make({ kind: 'other', parts: [field('condition'), field('consequence'), otherwise] });
    }
    case 'function_definition': {
      const name = node.parent?.type === 'binary_operator' ? node.parent.childForFieldName('lhs')?.text : '';
      return make({ kind: 'function', name, parts: [field('parameters'), field('body')] });
    }
    default:
      return make({ kind: 'other', parts: node.namedChildren.map(read) });
  }
}
