import { useQueries } from '@tanstack/react-query';
import { ChevronDown, ChevronRight, ClockAlert } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Virtuoso } from 'react-virtuoso';
import { reportOf } from '../../shared/problems/problem.ts';
import { iconOfFile } from '../files/file-types.ts';
import { queries } from '../host/queries.ts';
import { openFile } from '../panes/open.ts';
import { useStale } from '../provenance/queries.ts';
import { ProblemText } from '../ui/Note.tsx';
import { Group, Remark, Row } from './Rows.tsx';
import styles from './Sidebar.module.css';
import { countByFolder, toggleFolder, type TreeRow, treeRows } from './tree-rows.ts';

const INDENT = 14;

export function FileTree({ projectId }: { projectId: string }): ReactNode {
  const { t } = useTranslation();
  const [openFolders, setOpenFolders] = useState(['']);
  const listings = useQueries({
    queries: openFolders.map((path) => queries.files.list.queryOptions({ input: { projectId, path } })),
  });
  const rows = treeRows(new Map(openFolders.map((path, index) => [path, listings[index] ?? {}])));
  const stale = useStale(projectId).data;
  const staleCounts = useMemo(() => countByFolder(stale?.map(({ path }) => path) ?? []), [stale]);

  function renderRow(row: TreeRow): ReactNode {
    const style = { paddingLeft: 8 + row.depth * INDENT };
    if (row.type === 'empty') return <Remark style={style}>{t('sidebar.emptyFolder')}</Remark>;
    if (row.type === 'omitted') {
      return <Remark style={style}>{t('sidebar.omitted', { count: row.count })}</Remark>;
    }
    if (row.type === 'error') {
      return (
        <Remark style={style}>
          <ProblemText problem={reportOf(row.error)} />
        </Remark>
      );
    }
    const { name, path, kind } = row.entry;
    const common = { className: styles.file, style, label: name, title: path };
    const count = staleCounts.get(path);
    if (kind === 'file') {
      return (
        <Row {...common} icon={iconOfFile(path)} onClick={() => openFile({ projectId, path })}>
          {count && <StaleMark label={t('state.stale')} />}
        </Row>
      );
    }
    return (
      <Row
        {...common}
        icon={row.open ? ChevronDown : ChevronRight}
        aria-expanded={row.open}
        onClick={() => setOpenFolders(toggleFolder(openFolders, path))}
      >
        {count && !row.open && <StaleMark label={t('rebuild.stale', { count })}>{count}</StaleMark>}
      </Row>
    );
  }

  return (
    <Group title={t('sidebar.files')} grow>
      <Virtuoso
        data={rows}
        computeItemKey={(_index, row) => row.key}
        itemContent={(_index, row) => renderRow(row)}
        increaseViewportBy={200}
      />
    </Group>
  );
}

function StaleMark({ label, children }: { label: string; children?: ReactNode }): ReactNode {
  return (
    <span className={styles.mark} title={label}>
      <span aria-hidden>{children}</span>
      <ClockAlert aria-label={label} />
    </span>
  );
}
