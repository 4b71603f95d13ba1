import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type FolderInput, type Run, type RunInput, SUBFOLDERS } from '../../shared/domain/run.ts';
import type { Trace } from '../../shared/domain/trace.ts';
import { openFile, openHistory } from '../panes/open.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Fact, Inline, Quiet, ShortList } from '../ui/Facts.tsx';
import { formatList } from '../ui/format.ts';
import { Badge } from '../ui/Status.tsx';
import { FileLink } from './FileLink.tsx';

type ListedInput = RunInput & { changed?: boolean };

interface OfRun {
  projectId: string;
  run: Run;
}

export function RunInputs({ projectId, run, compared }: OfRun & { compared?: Trace['inputs'] }): ReactNode {
  const { t } = useTranslation();
  const { folders = [], outsideReads = [] } = run;
  const inputs: ListedInput[] = compared?.toSorted((a, b) => +b.changed - +a.changed) ?? run.inputs;
  const { code = [], data = [] } = Object.groupBy(inputs, ({ role }) => role);
  const list = (items: ListedInput[]): ReactNode => (
    <ShortList items={items}>
      {(input) => {
        const rewritten = run.outputs.some(({ path }) => path === input.path);
        return <Input projectId={projectId} input={input} asRecorded={!compared || rewritten} />;
      }}
    </ShortList>
  );
  return (
    <>
      {code.length > 0 && <Fact label={t('run.code')}>{list(code)}</Fact>}
      <Fact label={t('run.data')}>{data.length > 0 ? list(data) : <Quiet>{t('run.none')}</Quiet>}</Fact>
      {folders.length > 0 && (
        <Fact label={t('run.folders')}>
          <ShortList items={folders}>{(folder) => <Folder {...folder} />}</ShortList>
        </Fact>
      )}
      {outsideReads.length > 0 && (
        <Fact label={t('run.outside')}>
          <ShortList items={outsideReads}>{(path) => path}</ShortList>
          <Quiet>{t('run.outsideHint')}</Quiet>
        </Fact>
      )}
    </>
  );
}

function Input({
  projectId,
  input: { path, sha256, evidence, changed },
  asRecorded,
}: {
  projectId: string;
  input: ListedInput;
  asRecorded: boolean;
}): ReactNode {
  const { t } = useTranslation();
  const version = { projectId, path, sha256 };
  return (
    <Inline>
      <FileLink {...version} sha256={asRecorded ? sha256 : undefined} />
      <Quiet>{t(`run.read.${evidence}`)}</Quiet>
      {changed && (
        <Inline>
          <Badge tone="warning">{t('run.changed')}</Badge>
          <LinkButton onClick={() => openFile(version)}>{t('run.asItWas')}</LinkButton>
          <LinkButton onClick={() => openHistory(version)}>{t('run.whatChanged')}</LinkButton>
        </Inline>
      )}
    </Inline>
  );
}

function Folder({ path, extensions, evidence }: FolderInput): ReactNode {
  const { t } = useTranslation();
  const folder = path ? `${path}/` : t('run.projectFolder');
  const endings = extensions?.filter((ending) => ending !== SUBFOLDERS) ?? [];
  return (
    <Inline>
      {!extensions && t('run.allFilesIn', { folder })}
      {endings.length > 0 && <span>{t('run.someFilesIn', { folder, endings: formatList(endings) })}</span>}
      {extensions?.includes(SUBFOLDERS) && <span>{t('run.subfoldersIn', { folder })}</span>}
      <Quiet>{t(`run.read.${evidence}`)}</Quiet>
    </Inline>
  );
}

export function RunOutputs({ projectId, run, asRecorded }: OfRun & { asRecorded: boolean }): ReactNode {
  const { t } = useTranslation();
  const { outputs, deletions = [] } = run;
  return (
    <>
      <Fact label={t('run.outputs')}>
        {outputs.length === 0 && <Quiet>{t('runs.wroteNothing')}</Quiet>}
        {outputs.length > 0 && (
          <ShortList items={outputs}>
            {({ path, sha256, evidence, ambiguous }) => (
              <Inline>
                <FileLink projectId={projectId} path={path} sha256={asRecorded ? sha256 : undefined} />
                <Quiet>{t(`run.written.${evidence}`)}</Quiet>
                {ambiguous && <Badge tone="warning">{t('run.ambiguous')}</Badge>}
              </Inline>
            )}
          </ShortList>
        )}
        {outputs.some(({ ambiguous }) => ambiguous) && <Quiet>{t('run.ambiguousHint')}</Quiet>}
      </Fact>
      {deletions.length > 0 && (
        <Fact label={t('run.deleted')}>
          <ShortList items={deletions}>
            {({ path }) => <LinkButton onClick={() => openHistory({ projectId, path })}>{path}</LinkButton>}
          </ShortList>
        </Fact>
      )}
    </>
  );
}
