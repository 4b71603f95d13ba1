import { useMutation } from '@tanstack/react-query';
import { FileArchive } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ImportResult } from '../../shared/api/exchange.ts';
import { reportOf } from '../../shared/problems/problem.ts';
import { api } from '../host/connection.ts';
import { bridge } from '../host/native.ts';
import { activateProject } from '../projects/projects.ts';
import { Hint, Stack } from '../ui/Arrange.tsx';
import { Button, ButtonRow } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Fact, Facts, ShortList } from '../ui/Facts.tsx';
import { Form, TextField } from '../ui/Field.tsx';
import { ErrorNote, Note, ProblemText } from '../ui/Note.tsx';
import { Waiting } from '../ui/Waiting.tsx';
import { uploadArchive } from './transfer.ts';

const COUNTS = ['files', 'runs', 'versions', 'conversations'] as const;

interface ImportWish {
  /** A file that the browser offers, or a path on the host. */
  source: File | string;
  allowExpansion?: boolean;
}

function importFrom({ source, allowExpansion = false }: ImportWish): Promise<ImportResult> {
  if (typeof source === 'string') return api.exchange.import({ path: source, allowExpansion });
  if (bridge) return api.exchange.import({ path: bridge.pathOfFile(source), allowExpansion });
  return uploadArchive(source, allowExpansion);
}

export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const [path, setPath] = useState('');
  const chooser = useRef<HTMLInputElement>(null);
  const { mutate, data, error, isPending, variables } = useMutation({ mutationFn: importFrom });
  const expandsFar = error && reportOf(error).code === 'archiveExpandsTooFar';

  return (
    <Dialog title={t('import.title')} onClose={onClose}>
      {data && <Arrived result={data} onClose={onClose} />}
      {isPending && <Waiting stage={t('import.doing')} />}
      {!data && !isPending && (
        <Form onSubmit={() => mutate({ source: path.trim() })}>
          <Hint>{t('import.hint')}</Hint>
          <ButtonRow>
            <Button variant="primary" icon={FileArchive} onClick={() => chooser.current?.click()}>
              {t('import.choose')}
            </Button>
          </ButtonRow>
          <TextField
            label={t('import.path')}
            hint={t('import.pathHint')}
            value={path}
            onChange={({ target }) => setPath(target.value)}
          />
          <ButtonRow>
            <Button type="submit" disabled={path.trim() === ''}>
              {t('import.action')}
            </Button>
          </ButtonRow>
          <ErrorNote error={error}>
            {expandsFar && (
              <Button onClick={() => mutate({ ...variables, allowExpansion: true })}>
                {t('import.anyway')}
              </Button>
            )}
          </ErrorNote>
          <input
            ref={chooser}
            type="file"
            accept=".zip"
            hidden
            onChange={({ target }) => target.files?.[0] && mutate({ source: target.files[0] })}
          />
        </Form>
      )}
    </Dialog>
  );
}

function Arrived({ result, onClose }: { result: ImportResult; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const { project, path, notes } = result;
  const open = (): void => {
    void activateProject(project);
    onClose();
  };
  return (
    <>
      <Stack>
        <Note tone="good">{t('import.done', { project: project.name })}</Note>
        <Facts>
          <Fact label={t('projects.path')}>{path}</Fact>
          {COUNTS.map((name) => (
            <Fact key={name} label={t(`import.count.${name}`)}>
              {t('common.number', { value: result[name] })}
            </Fact>
          ))}
        </Facts>
        {notes.length > 0 && (
          <Note>
            <ShortList items={notes}>{(problem) => <ProblemText problem={problem} />}</ShortList>
          </Note>
        )}
      </Stack>
      <DialogActions>
        <Button variant="primary" onClick={open}>
          {t('import.openProject')}
        </Button>
      </DialogActions>
    </>
  );
}
