/**
 * What a process did to an absolute path. `write` replaces the content, `update` opens it to change some, and `append`
 * to add some unseen. `load` names part of an installed package.
 */
export type FileEvent =
  | { kind: 'read' | 'write' | 'update' | 'append' | 'delete' | 'list' | 'execute' | 'load'; path: string }
  | { kind: 'rename'; path: string; to: string };
