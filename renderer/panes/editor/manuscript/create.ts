import { t } from 'i18next';
import { type FileTarget, pathIn } from '../../../files/file-target.ts';
import { attempt, revealInTree } from '../../../files/tasks.ts';
import { api } from '../../../host/connection.ts';
import { openFileWith } from '../../open.ts';

/** Of the empty file that takes the name first. */
const SHA256_OF_NOTHING = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

/** In Markdown, which needs nothing installed. */
export function newManuscript({ projectId, path: folder }: FileTarget): void {
  attempt(projectId, async () => {
    const wanted = pathIn(folder, 'paper.md');
    const { path } = await api.files.create({ projectId, path: wanted, kind: 'file', renumber: true });
    await api.editor.save({ projectId, path, text: t('manuscript.template'), base: SHA256_OF_NOTHING });
    revealInTree({ projectId, path }, false);
    openFileWith('manuscript', { projectId, path }, { state: { preview: 'page' } });
  });
}
