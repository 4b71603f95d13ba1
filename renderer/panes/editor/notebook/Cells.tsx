import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useStore } from 'zustand';
import { nameOf } from '../../../files/file-target.ts';
import { useRights } from '../../../host/rights.ts';
import { useLayout } from '../../../layout/store.ts';
import { Button } from '../../../ui/Button.tsx';
import { isTouch } from '../../../ui/device.ts';
import { Scroller } from '../../viewer/documents/Scroller.tsx';
import { CellSlot } from './cell/CellSlot.tsx';
import { selectedIn } from './cursor.ts';
import styles from './Notebook.module.css';
import { revealActive } from './reveal.ts';
import { useDrawing } from './use-drawing.ts';
import { useKeys } from './use-keys.ts';
import { useNotebook, useWorkspace } from './workspace.ts';

/** The list has the keyboard whenever no cell is being edited. */
export function Cells(): ReactNode {
  const { t } = useTranslation();
  const { paneId, notebook, cursor, arranging } = useWorkspace();
  const { canOperate } = useRights();
  const list = useRef<HTMLDivElement>(null);
  const order = useNotebook((state) => state.order);
  const place = useStore(cursor.store);
  const selected = useMemo(() => new Set(selectedIn(order, place)), [order, place]);
  const { isDrawn, watch } = useDrawing(list);
  const onKey = useKeys();

  useLayoutEffect(() => {
    if (!list.current || !place.summons || cursor.store.getState().caret) return undefined;
    list.current.focus({ preventScroll: true });
    return place.summons.reveals ? revealActive(list.current) : undefined;
  }, [cursor, place.summons]);

  // A pane that is asked for gets the keyboard, and a new notebook is ready to be typed in.
  const summons = useLayout((layout) => (layout.summons?.paneId === paneId ? layout.summons : null));
  const [wasBlank] = useState(() => order.length === 1 && cursor.active?.source === '');
  useEffect(() => {
    if (!summons || isTouch() || useLayout.getState().focusedPane !== paneId) return;
    if (wasBlank && canOperate && !cursor.active?.source) cursor.edit();
    else if (!cursor.store.getState().caret) list.current?.focus({ preventScroll: true });
  }, [summons, paneId, cursor, wasBlank, canOperate]);
  // An anchor is the number of a cell.
  useEffect(() => {
    const wanted = notebook.store.getState().order[Number(summons?.anchor) - 1];
    if (wanted) cursor.select(wanted);
  }, [summons, notebook, cursor]);

  return (
    <Scroller ref={list} label={nameOf(notebook.file.path)} className={styles.cells} onKeyDownCapture={onKey}>
      {order.map((id, index) => (
        <CellSlot
          key={id}
          id={id}
          number={index + 1}
          isDrawn={id === place.active || isDrawn(id, index)}
          isActive={id === place.active}
          isSelected={selected.size > 1 && selected.has(id)}
          caret={id === place.active ? place.caret : undefined}
          watch={watch}
        />
      ))}
      {canOperate && (
        <div className={styles.adding}>
          {(['code', 'markdown'] as const).map((type) => (
            <Button
              key={type}
              variant="quiet"
              icon={Plus}
              aria-label={t(`notebookEditor.add.${type}`)}
              onClick={() => cursor.edit(arranging.insert('last', type))}
            >
              {t(`notebookEditor.type.${type}`)}
            </Button>
          ))}
        </div>
      )}
    </Scroller>
  );
}
