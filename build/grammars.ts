import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

const MODULES = path.resolve(import.meta.dirname, '../node_modules');
const PACKAGES = ['web-tree-sitter', 'tree-sitter-python', '@davisvaughan/tree-sitter-r'];

/** Copies the WebAssembly with which a review parses scripts. The packages' native builds are not used. */
export function grammars(): Plugin {
  return {
    name: 'grammars',
    generateBundle() {
      for (const name of PACKAGES) {
        const stem = path.posix.basename(name);
        for (const [from, ending] of [
          [`${stem}.wasm`, 'wasm'],
          ['LICENSE', 'LICENSE'],
        ] as const) {
          const source = readFileSync(path.join(MODULES, name, from));
          this.emitFile({ type: 'asset', fileName: `grammars/${stem}.${ending}`, source });
        }
      }
    },
  };
}
