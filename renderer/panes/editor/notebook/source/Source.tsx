import { useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useRights } from '../../../../host/rights.ts';
import { useDevice } from '../../../../ui/device.ts';
import type { Cell } from '../contents.ts';
import { type Caret, caretAt } from '../cursor.ts';
import { useNotebook, useWorkspace } from '../workspace.ts';
import { Highlighted } from './Highlighted.tsx';
import styles from './Source.module.css';

export interface EditingProps {
  cell: Cell;
  caret: Caret;
  language: string;
}

export function lineCountOf(text: string): number {
  return text.split('\n').length;
}

function heightOf(text: string): string {
  return `calc(${lineCountOf(text)} * var(--code-line) + 2 * var(--code-padding))`;
}

/** The browser's own selection, if it lies in this element. */
function caretIn(element: Element): Caret | undefined {
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = getSelection() ?? {};
  if (!anchorNode || !focusNode || ![anchorNode, focusNode].every((node) => element.contains(node))) {
    return undefined;
  }
  const offsetOf = (node: Node, offset: number): number => {
    const before = new Range();
    before.setStart(element, 0);
    before.setEnd(node, offset);
    return before.toString().length;
  };
  return {
    anchor: offsetOf(anchorNode, anchorOffset),
    head: offsetOf(focusNode, focusOffset),
    scrollLeft: element.scrollLeft,
  };
}

/** A cell's text. Only the one that is being edited gets an editor, which takes exactly the same room. */
export function Source({ cell, caret }: { cell: Cell; caret: Caret | undefined }): ReactNode {
  const { cursor } = useWorkspace();
  const { canOperate } = useRights();
  const ofKernel = useNotebook(({ head }) => head?.language.toLowerCase() ?? '');
  const language = { code: ofKernel, markdown: 'markdown', raw: 'plaintext' }[cell.type];
  const edit = ({ currentTarget, shiftKey }: MouseEvent): void => {
    if (canOperate && !shiftKey) cursor.edit(cell.id, caretIn(currentTarget) ?? caretAt(cell.source.length));
  };
  return (
    <div className={styles.source} data-editing={caret && ''}>
      {caret ? (
        <Editing cell={cell} caret={caret} language={language} />
      ) : (
        // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/no-noninteractive-element-interactions, jsx-a11y/no-noninteractive-tabindex -- The list takes Enter, and a long line scrolls.
        <pre tabIndex={0} style={{ height: heightOf(cell.source) }} onClick={edit}>
          <Highlighted code={cell.source} language={language} />
        </pre>
      )}
    </div>
  );
}

/** Monaco is large, and poor under a finger. A plain field takes the keys until it has come, and on a touch screen. */
function Editing(props: EditingProps): ReactNode {
  const isTouch = useDevice((device) => device.isTouch);
  const { data: code } = useQuery({
    queryKey: ['code', 'cellEditor'],
    queryFn: () => import('./CodeEditor.tsx'),
    enabled: !isTouch,
    staleTime: 'static',
    gcTime: Infinity,
  });
  return code ? <code.default {...props} /> : <PlainEditor {...props} />;
}

/** Or Tab would take the keyboard out of the cell, and what follows would be commands. Escape leaves it. */
function indent(event: KeyboardEvent): void {
  if (event.key !== 'Tab') return;
  event.preventDefault();
  // Unlike a new value, this can be undone.
  if (!event.shiftKey) document.execCommand('insertText', false, '    ');
}

function PlainEditor({ cell: { id, type, source }, caret }: EditingProps): ReactNode {
  const { t } = useTranslation();
  const { notebook, cursor } = useWorkspace();
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const element = field.current;
    if (!element) return;
    element.setSelectionRange(Math.min(caret.anchor, caret.head), Math.max(caret.anchor, caret.head));
    element.focus();
    cursor.follow(() => ({ anchor: element.selectionStart, head: element.selectionEnd }));
  }, [cursor, caret]);
  return (
    <textarea
      ref={field}
      aria-label={t('notebookEditor.source')}
      style={{ minHeight: heightOf(source) }}
      wrap={type === 'markdown' ? 'soft' : 'off'}
      rows={1}
      spellCheck={type === 'markdown'}
      autoCapitalize="off"
      autoCorrect="off"
      value={source}
      onKeyDown={indent}
      onChange={({ target }) => notebook.edit([{ edit: 'write', id, source: target.value }])}
    />
  );
}
