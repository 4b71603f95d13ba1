import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Download, FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type CrateCredits, type Exported, ExportFormat } from '../../shared/domain/exchange.ts';
import { nameOf } from '../files/file-target.ts';
import { bridge } from '../host/native.ts';
import { queries } from '../host/queries.ts';
import { Stack } from '../ui/Arrange.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogActions } from '../ui/Dialog.tsx';
import { Disclosure, Fact, Facts } from '../ui/Facts.tsx';
import { CheckField, TextField } from '../ui/Field.tsx';
import { formatBytes } from '../ui/format.ts';
import { Note } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Preview } from './Preview.tsx';
import { downloadExport } from './transfer.ts';

const CREDITS = ['title', 'description', 'author', 'license'] as const;

interface ExportDialogProps {
  projectId: string;
  /** Exports the evidence behind this file, in place of the project. */
  path?: string;
  onClose: () => void;
}

export function ExportDialog({ projectId, path, onClose }: ExportDialogProps): ReactNode {
  const { t } = useTranslation();
  const [format, setFormat] = useState<ExportFormat>(path ? 'ro-crate' : 'archive');
  const [parts, setParts] = useState({ conversations: true, logs: true });
  const [credits, setCredits] = useState<CrateCredits>({});
  const wish = { projectId, paths: path ? [path] : [], format, ...parts };
  const preview = useQuery(
    queries.exchange.preview.queryOptions({ input: wish, gcTime: 0, placeholderData: keepPreviousData }),
  );
  const write = useMutation(queries.exchange.export.mutationOptions());
  const isCrate = format === 'ro-crate';
  const title = path ? t('export.evidenceTitle', { name: nameOf(path) }) : t('export.title');

  return (
    <Dialog title={title} onClose={onClose}>
      {write.data ? (
        <Written exported={write.data} onClose={onClose} />
      ) : (
        <>
          <Stack>
            {ExportFormat.options.map((option) => (
              <CheckField
                key={option}
                type="radio"
                name="format"
                label={t(`export.format.${option}`)}
                hint={t(`export.formatHint.${option}`)}
                checked={option === format}
                onChange={() => setFormat(option)}
              />
            ))}
            {(isCrate ? (['logs'] as const) : (['conversations', 'logs'] as const)).map((part) => (
              <CheckField
                key={part}
                label={t(`export.include.${part}`)}
                checked={parts[part]}
                onChange={({ target }) => setParts({ ...parts, [part]: target.checked })}
              />
            ))}
            {isCrate && <Credits credits={credits} onChange={setCredits} />}
            {preview.data ? <Preview {...preview.data} /> : <Pending query={preview} />}
          </Stack>
          <DialogActions error={write.error}>
            <Button
              variant="primary"
              disabled={!preview.data || preview.isPlaceholderData}
              busy={write.isPending}
              onClick={() => write.mutate({ ...wish, ...(isCrate && filledIn(credits)) })}
            >
              {t(write.isPending ? 'export.doing' : 'export.action')}
            </Button>
            {!write.isPending && <Button onClick={onClose}>{t('common.cancel')}</Button>}
          </DialogActions>
        </>
      )}
    </Dialog>
  );
}

function filledIn(credits: CrateCredits): CrateCredits {
  return Object.fromEntries(Object.entries(credits).filter(([, text]) => text.trim() !== ''));
}

function Credits({
  credits,
  onChange,
}: {
  credits: CrateCredits;
  onChange: (credits: CrateCredits) => void;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <Disclosure label={t('export.credits')}>
      <Stack>
        {CREDITS.map((name) => (
          <TextField
            key={name}
            label={t(`export.credit.${name}`)}
            value={credits[name] ?? ''}
            onChange={({ target }) => onChange({ ...credits, [name]: target.value })}
          />
        ))}
      </Stack>
    </Disclosure>
  );
}

function Written({
  exported: { path, zip, suggestedName, downloadId },
  onClose,
}: {
  exported: Exported & { downloadId: string | null };
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation();
  const download = useMutation({ mutationFn: (id: string) => downloadExport(id, suggestedName) });
  return (
    <>
      <Stack>
        <Note tone="good">{t('export.done')}</Note>
        <Facts>
          <Fact label={t('export.savedAs')}>{path}</Fact>
          {zip && <Fact label={t('export.size')}>{formatBytes(zip.size)}</Fact>}
          {zip && (
            <Fact label={t('export.checksum')}>
              <code>{zip.sha256}</code>
            </Fact>
          )}
        </Facts>
      </Stack>
      <DialogActions error={download.error}>
        {bridge && (
          <Button variant="primary" icon={FolderOpen} onClick={() => void bridge?.reveal(path)}>
            {t('projects.reveal')}
          </Button>
        )}
        {!bridge && downloadId && (
          <Button
            variant="primary"
            icon={Download}
            busy={download.isPending}
            onClick={() => download.mutate(downloadId)}
          >
            {t('export.download')}
          </Button>
        )}
        <Button onClick={onClose}>{t('common.done')}</Button>
      </DialogActions>
    </>
  );
}
