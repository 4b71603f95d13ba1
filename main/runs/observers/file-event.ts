/**
 * What a process did to an absolute path. `write` replaces the content, and `update` opens it to add or change some.
 * `load` names part of an installed package.
 */
export type FileEvent =
  | { kind: 'read' | 'write' | 'update' | 'delete' | 'list' | 'execute' | 'load'; path: string }
  | { kind: 'rename'; path: string; to: string };
