import { readFile } from 'node:fs/promises';
import { Language as Grammar, Parser } from 'web-tree-sitter';
import { packagePath } from '../../../../platform/resources.ts';
import { pythonTerm } from './python.ts';
import { rTerm } from './r.ts';
import type { Piece, Term } from './term.ts';

export type Language = 'python' | 'r';

/** A parser recovers from a mistake, so `term` is whole but for the part around `brokenLine`. */
export type Parse = (piece: Piece, language: Language) => { term: Term; brokenLine: number | undefined };

const READERS = { python: pythonTerm, r: rTerm };

let loading: Promise<Parse> | undefined;

function wasm(name: string): Promise<Buffer<ArrayBuffer>> {
  return readFile(packagePath(`out/main/grammars/${name}.wasm`));
}

async function load(): Promise<Parse> {
  await Parser.init({ wasmBinary: (await wasm('web-tree-sitter')).buffer });
  const grammars = {
    python: await Grammar.load(await wasm('tree-sitter-python')),
    r: await Grammar.load(await wasm('tree-sitter-r')),
  };
  const parser = new Parser();
  return (piece, language) => {
    const tree = parser.setLanguage(grammars[language]).parse(piece.source);
    if (!tree) throw new Error('the parser gave up');
    try {
      const { rootNode } = tree;
      const broken = rootNode.hasError
        ? (rootNode.children.find(({ hasError }) => hasError) ?? rootNode)
        : undefined;
      return {
        term: READERS[language](rootNode, piece),
        brokenLine: broken && piece.place.line + broken.startPosition.row,
      };
    } finally {
      tree.delete();
    }
  };
}

export function loadParser(): Promise<Parse> {
  return (loading ??= load());
}
