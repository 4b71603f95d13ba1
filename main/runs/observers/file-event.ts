/**
 * What a process did to an absolute path. `write` replaces the content, `update` opens it to change some, and `append`
 * to add some unseen. `load` names part of an installed package. `checkout` is any change that git made.
 */
export type FileEvent =
  | {
      kind: 'read' | 'write' | 'update' | 'append' | 'delete' | 'list' | 'execute' | 'load' | 'checkout';
      path: string;
    }
  | { kind: 'rename'; path: string; to: string };
