import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CaseSensitive, Regex, RotateCw, WholeWord } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_SEARCHED_BYTES, type SearchResult, type SearchTerms } from '../../../../shared/domain/search.ts';
import { reportOf } from '../../../../shared/problems/problem.ts';
import { queries } from '../../../host/queries.ts';
import { updatePaneState, useLayout } from '../../../layout/store.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { Input } from '../../../ui/Field.tsx';
import { formatBytes } from '../../../ui/format.ts';
import { Note, ProblemText } from '../../../ui/Note.tsx';
import type { PaneProps } from '../../pane-kind.ts';
import { Hits } from './Hits.tsx';
import type { SearchState } from './search-pane.ts';
import styles from './Search.module.css';

const PAUSE_MS = 200;
const NO_TERMS: SearchTerms = { query: '', globs: '', matchCase: false, wholeWord: false, regex: false };
const SWITCHES = [
  ['matchCase', CaseSensitive],
  ['wholeWord', WholeWord],
  ['regex', Regex],
] as const;

export default function SearchPane({
  paneId,
  state: { projectId, terms: settled },
}: PaneProps<SearchState>): ReactNode {
  const { t } = useTranslation();
  const [terms, setTerms] = useState({ ...NO_TERMS, ...settled });
  const change = (changes: Partial<SearchTerms>): void => setTerms({ ...terms, ...changes });
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLElement>(null);
  const summons = useLayout((layout) => (layout.summons?.paneId === paneId ? layout.summons : null));
  const input = { ...NO_TERMS, ...settled, projectId };
  // A search that nobody waits for any more is aborted, which ends its ripgrep.
  const search = useQuery(
    queries.files.search.queryOptions({
      input,
      enabled: input.query !== '',
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  const result = input.query === '' || search.error ? undefined : search.data;
  const searchAgain = (): void => void (input.query && search.refetch());

  useEffect(() => {
    const timer = setTimeout(() => updatePaneState(paneId, { terms }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [paneId, terms]);
  useEffect(() => {
    if (!summons) return;
    field.current?.focus();
    field.current?.select();
  }, [summons]);

  return (
    <div className={styles.search}>
      <search className={styles.terms}>
        <div className={styles.line}>
          <Input
            ref={field}
            aria-label={t('search.title')}
            placeholder={t('search.title')}
            value={terms.query}
            onChange={({ target }) => change({ query: target.value })}
            onKeyDown={({ key }) => {
              if (key === 'Enter') searchAgain();
              if (key === 'ArrowDown') list.current?.focus();
            }}
          />
          {SWITCHES.map(([name, icon]) => (
            <IconButton
              key={name}
              icon={icon}
              label={t(`search.${name}`)}
              aria-pressed={terms[name]}
              onClick={() => change({ [name]: !terms[name] })}
            />
          ))}
        </div>
        <div className={styles.line}>
          <Input
            aria-label={t('search.globs')}
            placeholder={t('search.globsExample')}
            value={terms.globs}
            onChange={({ target }) => change({ globs: target.value })}
          />
          <IconButton
            icon={RotateCw}
            label={t('search.again')}
            disabled={input.query === ''}
            onClick={searchAgain}
          />
        </div>
        {search.error ? (
          <Note tone="danger">
            <p>
              <ProblemText problem={reportOf(search.error)} />
            </p>
          </Note>
        ) : (
          <output className={styles.summary}>
            {search.isFetching ? t('search.searching') : <Summary result={result} />}
          </output>
        )}
      </search>
      {result && result.files.length > 0 && (
        <Hits key={JSON.stringify(input)} ref={list} projectId={projectId} files={result.files} />
      )}
    </div>
  );
}

function Summary({ result }: { result: SearchResult | undefined }): ReactNode {
  const { t } = useTranslation();
  const size = formatBytes(MAX_SEARCHED_BYTES);
  if (!result) return t('search.hint', { size });
  const { files, complete } = result;
  if (files.length === 0 && complete) return t('search.none', { size });
  const hits = t('search.hits', { count: files.reduce((sum, file) => sum + file.hits.length, 0) });
  const summary = t('search.summary', { hits, count: files.length });
  return complete ? summary : `${summary}. ${t('search.incomplete')}`;
}
