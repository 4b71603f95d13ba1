import { FileOutput, Square } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { useStore } from 'zustand';
import { updatePaneState } from '../../../layout/store.ts';
import { Button, LinkButton } from '../../../ui/Button.tsx';
import { MenuChoice, MenuSeparator } from '../../../ui/Menu.tsx';
import { ErrorNote, Note, ProblemNotes } from '../../../ui/Note.tsx';
import { Editing, type EditingProps } from '../Editing.tsx';
import editorStyles from '../Editor.module.css';
import type { EditorProps } from '../editors.ts';
import TextEditor from '../TextEditor.tsx';
import styles from './Manuscript.module.css';
import { PreviewColumn } from './PreviewColumn.tsx';
import { Problems } from './Problems.tsx';
import { useCompiler } from './use-compiler.ts';
import { useMarkers } from './use-markers.ts';

/** They are kept with the pane. */
const Choices = z.object({
  preview: z.string().optional(),
  showsPreview: z.boolean().catch(true),
  compilesOnSave: z.boolean().catch(false),
  latexmkrc: z.boolean().catch(false),
  /** Set by what opens the pane to have a PDF made. */
  isCompileDue: z.boolean().catch(false),
});
type Choices = z.infer<typeof Choices>;

export default function ManuscriptEditor(props: EditorProps): ReactNode {
  return <TextEditor {...props} With={Writing} />;
}

function Writing(props: EditingProps): ReactNode {
  const { t } = useTranslation();
  const { paneId, state, buffer } = props;
  const file = { projectId: state.projectId, path: state.path };
  const choices = Choices.parse(state);
  const choose = (change: Partial<Choices>): void => updatePaneState(paneId, change);
  const { query, compile: start, stop, error } = useCompiler(file, { latexmkrc: choices.latexmkrc });
  const manuscript = query.data;
  useMarkers(useStore(buffer.store).model, file.path, manuscript?.last?.diagnostics);

  const isDue = choices.isCompileDue && start !== undefined;
  const compileAsAsked = useEffectEvent(() => {
    choose({ isCompileDue: false });
    start?.();
  });
  useEffect(() => (isDue ? compileAsAsked() : undefined), [isDue]);

  const compile =
    start &&
    ((): void => {
      choose({ preview: 'pdf' });
      start();
    });
  const save = async (): Promise<unknown> => (await buffer.save()) && choices.compilesOnSave && start?.();
  const toggle = (name: Exclude<keyof Choices, 'preview'>, label: string): ReactNode => (
    <MenuChoice label={label} chosen={choices[name]} onSelect={() => choose({ [name]: !choices[name] })} />
  );

  const menu = (
    <>
      {toggle('showsPreview', t('manuscript.showPreview'))}
      {toggle('compilesOnSave', t('manuscript.onSave'))}
      {manuscript?.hasLatexmkrc && toggle('latexmkrc', t('manuscript.useLatexmkrc'))}
      <MenuSeparator />
    </>
  );
  const buttons = stop ? (
    <Button variant="quiet" icon={Square} title={t('manuscript.stopCompiling')} onClick={stop}>
      {t('manuscript.stop')}
    </Button>
  ) : (
    <Button
      variant="quiet"
      icon={FileOutput}
      title={t('manuscript.compileMain', { path: manuscript?.main ?? file.path })}
      disabled={!compile}
      onClick={compile}
    >
      {t('manuscript.compile')}
    </Button>
  );
  const around = (text: ReactNode): ReactNode => (
    <>
      <div className={editorStyles.notes}>
        <ErrorNote error={error ?? query.error} />
        {manuscript?.obstacle && <ProblemNotes problems={[manuscript.obstacle]} />}
        {manuscript?.hasLatexmkrc && !choices.latexmkrc && manuscript.last?.status === 'failed' && (
          <Note>
            <p>
              {t('manuscript.latexmkrcIgnored')}{' '}
              <LinkButton onClick={() => choose({ latexmkrc: true })}>
                {t('manuscript.trustLatexmkrc')}
              </LinkButton>
            </p>
          </Note>
        )}
      </div>
      <div className={styles.frame}>
        <div className={styles.beside}>
          <div className={styles.source}>
            {text}
            {manuscript?.last && <Problems file={file} compilation={manuscript.last} />}
          </div>
          {manuscript && choices.showsPreview && (
            <PreviewColumn
              {...props}
              manuscript={manuscript}
              compile={compile}
              chosen={choices.preview}
              onChoose={(preview) => choose({ preview })}
            />
          )}
        </div>
      </div>
    </>
  );
  return (
    <Editing
      {...props}
      added={{ shownIn: 'manuscript', actions: { compile, save }, buttons, menu, around }}
    />
  );
}
