import { type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import { useFinder } from '../../../find/finders.ts';
import { isPhone } from '../../../ui/device.ts';
import { useLook } from '../../../ui/theme.ts';
import { cursorOptions, editor, languageOf } from './monaco.ts';

const FONT_SIZE = 13;
const PROSE = new Set(['markdown', 'latex', 'typst']);

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  // Or a narrow pane would cut off the suggestions.
  fixedOverflowWidgets: true,
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  padding: { top: 8, bottom: 24 },
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 2,
  overviewRulerBorder: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  hideCursorInOverviewRuler: true,
  // Enter starts a new line, whatever is being suggested.
  acceptSuggestionOnEnter: 'off',
  unusualLineTerminators: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  dropIntoEditor: { enabled: false },
};

interface CodeViewOptions {
  paneId: string;
  path: string;
  model: editor.ITextModel | undefined;
  readOnly: boolean;
  wrap?: boolean;
}

function isProse(path: string): boolean {
  return PROSE.has(languageOf(path));
}

export function wrapsByDefault(path: string): boolean {
  return isProse(path) || isPhone();
}

/** Shows a model in the element that is given `ref`. */
export function useCodeView({
  paneId,
  path,
  model,
  readOnly,
  wrap = wrapsByDefault(path),
}: CodeViewOptions): {
  ref: RefObject<HTMLDivElement | null>;
  view: editor.IStandaloneCodeEditor | undefined;
} {
  const ref = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<editor.IStandaloneCodeEditor>();
  const zoom = useLook((look) => look.zoom);

  useEffect(() => {
    if (!ref.current || !model) return undefined;
    // Its menu is drawn beside the editor, and gets the theme's colours only from this class.
    ref.current.classList.add('monaco-component');
    const fontFamily = getComputedStyle(ref.current).getPropertyValue('--font-code');
    const created = editor.create(ref.current, { ...OPTIONS, ...cursorOptions(), model, fontFamily });
    setView(created);
    return () => {
      setView(undefined);
      created.dispose();
    };
  }, [model]);

  useEffect(() => {
    const language = languageOf(path);
    const shown = view?.getModel();
    if (shown) editor.setModelLanguage(shown, language);
    view?.updateOptions({
      ariaLabel: path,
      readOnly,
      fontSize: FONT_SIZE * zoom,
      wordWrap: wrap ? 'on' : 'off',
      quickSuggestions: !isProse(path) && language !== 'plaintext',
    });
  }, [view, path, readOnly, wrap, zoom]);

  useFinder(
    paneId,
    useMemo(
      () =>
        view && { open: () => view.trigger('', 'actions.find', null), hasFocus: () => view.hasWidgetFocus() },
      [view],
    ),
  );
  return { ref, view };
}
