import type { Node } from 'web-tree-sitter';
import { type Piece, type Shape, Term } from './term.ts';

const LISTS = /^(list|tuple|set|pattern_list|tuple_pattern|expression_list)$/;
const COMPREHENSIONS = /_comprehension$|^generator_expression$/;

export function pythonTerm(node: Node, piece: Piece): Term {
  const inner = node.namedChildren.filter(({ type }) => type !== 'comment');
  const read = (child: Node): Term => pythonTerm(child, piece);
  const make = (shape: Shape): Term => new Term(shape, node, piece);
  const field = (name: string, parent = node): Term => {
    const child = parent.childForFieldName(name);
    return child ? read(child) : make({ kind: 'other' });
  };
  const textOf = (name: string, parent = node): string => parent.childForFieldName(name)?.text ?? '';
  const { type } = node;
  if (LISTS.test(type)) return make({ kind: 'list', parts: inner.map(read) });
  if (COMPREHENSIONS.test(type)) {
    const clause = inner.find((child) => child.type === 'for_in_clause') ?? node;
    const body = inner.filter((child) => child !== clause).map(read);
    return make({ kind: 'loop', parts: [field('left', clause), field('right', clause), ...body] });
  }
  switch (type) {
    case 'identifier':
      return make({ kind: 'name', name: node.text });
    case 'integer':
    case 'float':
      return make({ kind: 'number', name: node.text.replaceAll('_', '') });
    case 'string': {
      const filled = inner.filter((child) => child.type === 'interpolation').map(read);
      const content = inner.slice(1, -1).map(({ text }) => text);
      return make({ kind: 'string', name: content.join(''), parts: filled });
    }
    case 'concatenated_string':
      return make({ kind: 'string', name: inner.map((child) => read(child).name).join('') });
    case 'parenthesized_expression':
    case 'expression_statement':
      return inner.length === 1 && inner[0] ? read(inner[0]) : make({ kind: 'list', parts: inner.map(read) });
    case 'attribute':
      return make({ kind: 'name', name: textOf('attribute'), owner: field('object') });
    case 'subscript': {
      const [owner, ...parts] = inner.map(read);
      const column = parts.length === 1 && parts[0]?.is('string') ? parts[0].name : undefined;
      return make(column ? { kind: 'name', name: column, owner } : { kind: 'index', owner, parts });
    }
    case 'slice':
      return make({ kind: 'slice', parts: inner.map(read) });
    case 'call': {
      const callee = field('function');
      const list = node.childForFieldName('arguments');
      const given = list?.type === 'argument_list' ? list.namedChildren : inner.slice(1);
      return make({
        kind: 'call',
        ...(callee.is('name') ? { name: callee.name, owner: callee.owner } : { owner: callee }),
        parts: given.filter((each) => !/^(keyword_argument|comment)$/.test(each.type)).map(read),
        named: given
          .filter((each) => each.type === 'keyword_argument')
          .map((each) => [textOf('name', each), field('value', each)]),
      });
    }
    case 'dictionary': {
      const pairs = inner.filter((child) => child.type === 'pair');
      return make({
        kind: 'list',
        named: pairs.map((pair) => [field('key', pair).name, field('value', pair)]),
      });
    }
    case 'binary_operator':
    case 'unary_operator':
      return make({ kind: 'operation', name: textOf('operator').replace('**', '^'), parts: inner.map(read) });
    case 'assignment':
      return make({ kind: 'assignment', parts: [field('left'), field('right')] });
    case 'augmented_assignment': {
      const value = make({
        kind: 'operation',
        name: textOf('operator').slice(0, -1),
        parts: inner.map(read),
      });
      return make({ kind: 'assignment', parts: [field('left'), value] });
    }
    case 'for_statement':
      return make({ kind: 'loop', parts: inner.map(read) });
    case 'while_statement':
      return make({ kind: 'loop', parts: [field('none'), field('none'), ...inner.map(read)] });
    case 'else_clause':
    case 'elif_clause':
      return make({ kind: 'alternative', parts: inner.map(read) });
    case 'function_definition':
    case 'lambda':
      return make({ kind: 'function', name: textOf('name'), parts: [field('parameters'), field('body')] });
    case 'import_statement':
    case 'import_from_statement': {
      const parts = node.childrenForFieldName('name').map((each) => {
        const own = textOf('name', each) || each.text;
        const whole = make({ kind: 'other', name: [textOf('module_name'), own].filter(Boolean).join('.') });
        return make({ kind: 'import', name: textOf('alias', each) || own, parts: [whole] });
      });
      return make({ kind: 'other', parts });
    }
    default:
      return make({ kind: 'other', parts: inner.map(read) });
  }
}
