import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { queries } from '../host/queries.ts';
import { Hint } from '../ui/Arrange.tsx';
import { ButtonRow } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Sentence } from '../ui/Note.tsx';
import { Pending } from '../ui/Pending.tsx';
import styles from './Editors.module.css';
import { type EditorId, SNIPPETS } from './snippets.ts';

const EDITORS = Object.keys(SNIPPETS) as EditorId[];

export function EditorSettings(): ReactNode {
  const { t } = useTranslation();
  const [editor, setEditor] = useState<EditorId>('zed');
  const installation = useQuery(queries.editors.command.queryOptions());
  if (!installation.data) return <Pending query={installation} />;
  const snippet = SNIPPETS[editor](installation.data);
  return (
    <>
      <Hint>{t('editors.intro')}</Hint>
      <SelectField
        label={t('editors.choose')}
        value={editor}
        onChange={({ target }) => setEditor(target.value as EditorId)}
      >
        {EDITORS.map((id) => (
          <option key={id} value={id}>
            {t(`editors.${id}.name`)}
          </option>
        ))}
      </SelectField>
      <Hint>
        <Sentence text={t(`editors.${editor}.where`)} />
      </Hint>
      <pre className={styles.snippet}>{snippet}</pre>
      <ButtonRow>
        <CopyButton label={t('editors.copy')} text={snippet} />
      </ButtonRow>
      <Hint>
        <Sentence text={t(editor === 'mcp' ? 'editors.mcpFlags' : 'editors.acpFlags')} />
      </Hint>
    </>
  );
}
