import { type ReactNode, useEffect, useRef } from 'react';
import type { FileTarget } from '../../files/file-target.ts';
import { useIsDark } from '../../ui/theme.ts';
import { editor, languageOf } from './monaco.ts';
import styles from './Viewer.module.css';
import { WithText } from './WithText.tsx';

export default function TextViewer({ file }: { file: FileTarget }): ReactNode {
  return <WithText file={file}>{(text) => <Code path={file.path} text={text} />}</WithText>;
}

function Code({ path, text }: { path: string; text: string }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneCodeEditor>(null);
  const dark = useIsDark();

  useEffect(() => {
    if (!element.current) return undefined;
    const created = editor.create(element.current, {
      language: languageOf(path),
      ariaLabel: path,
      readOnly: true,
      automaticLayout: true,
      minimap: { enabled: false },
      scrollBeyondLastLine: false,
      fontFamily: getComputedStyle(element.current).getPropertyValue('--font-code'),
      fontSize: 12,
      padding: { top: 8 },
    });
    view.current = created;
    void document.fonts.ready.then(() => editor.remeasureFonts());
    return () => created.dispose();
  }, [path]);
  useEffect(() => editor.setTheme(dark ? 'dark' : 'vs'), [dark]);
  useEffect(() => {
    const position = view.current?.saveViewState() ?? null;
    view.current?.setValue(text);
    view.current?.restoreViewState(position);
  }, [text]);

  return <div ref={element} className={styles.editor} />;
}
