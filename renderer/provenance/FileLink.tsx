import type { ReactNode } from 'react';
import type { FileTarget } from '../files/file-target.ts';
import { openFile } from '../panes/open.ts';
import { LinkButton } from '../ui/Button.tsx';

export function FileLink(file: FileTarget): ReactNode {
  return <LinkButton onClick={() => openFile(file)}>{file.path}</LinkButton>;
}
