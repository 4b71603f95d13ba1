import libraryStyles from 'pdfjs-dist/legacy/web/pdf_viewer.css?inline';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { nameOf } from '../../../../files/file-target.ts';
import { useFinder } from '../../../../find/finders.ts';
import { useLayout } from '../../../../layout/store.ts';
import { classes } from '../../../../ui/classes.ts';
import { openExternally } from '../../../../ui/ExternalLink.tsx';
import { Controls, Stepper } from '../../Controls.tsx';
import type { ViewProps } from '../../view-props.ts';
import documents from '../Documents.module.css';
import { Outline } from '../Outline.tsx';
import { Scroller } from '../Scroller.tsx';
import { FindButton, OutlineButton, ZoomButtons } from '../Tools.tsx';
import { useChoices } from '../use-choices.ts';
import { useWheelZoom } from '../zoom.ts';
import { Pages, Place, type View } from './pages.ts';
import styles from './Pdf.module.css';
import type { Pdf } from './use-pdf.ts';

const SCROLL_REST_MS = 400;

/** The library's sheet has rules for the root, and for classes as common as `.dialog`. */
const NESTED_STYLES = `.${styles.library} { ${libraryStyles.replaceAll(':root', '&')} }`;

const PdfChoices = Place.extend({ showsOutline: z.boolean().default(false) });

/** The children are notes, which go below the pages so as not to move them. */
export function PdfReader({
  pdf,
  children,
  ...props
}: ViewProps & { pdf: Pdf; children: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const [choices, choose] = useChoices(props, 'pdf', PdfChoices);
  const container = useRef<HTMLDivElement>(null);
  const [pages, setPages] = useState<Pages>();
  const [view, setView] = useState<View>({ zoom: choices.zoom, corner: choices.corner, page: 0, scale: 1 });

  const placeNow = useEffectEvent((): Place => ({ zoom: view.zoom, corner: view.corner }));
  useEffect(() => {
    const opened = new Pages(container.current as HTMLDivElement, pdf.document, placeNow(), setView);
    setPages(opened);
    return () => opened.close();
  }, [pdf]);
  const keepPlace = useEffectEvent(() => choose(placeNow()));
  useEffect(() => {
    const rest = setTimeout(() => keepPlace(), SCROLL_REST_MS);
    return () => clearTimeout(rest);
  }, [view.zoom, view.corner?.pageNumber, view.corner?.top]);
  // An anchor is the number of a page.
  const summons = useLayout((layout) => (layout.summons?.paneId === props.paneId ? layout.summons : null));
  const isLaidOut = view.corner !== undefined;
  useEffect(() => {
    if (summons?.anchor && isLaidOut) pages?.turnTo(Number(summons.anchor) - 1);
  }, [summons, pages, isLaidOut]);
  useFinder(props.paneId, pages?.finder);
  useWheelZoom(container, (factor, point) => pages?.zoomBy(factor, point));

  function openHeading(index: number): void {
    const { dest, url } = pdf.headings[index] ?? {};
    if (dest) void pages?.links.goToDestination(dest);
    else if (url) openExternally(url);
  }

  const hasOutline = pdf.headings.length > 0;
  return (
    <>
      <style href="pdfjs" precedence="default">
        {NESTED_STYLES}
      </style>
      <Controls>
        {hasOutline && (
          <OutlineButton
            shown={choices.showsOutline}
            onToggle={() => choose({ showsOutline: !choices.showsOutline })}
          />
        )}
        <Stepper
          label={t('pdf.page')}
          index={view.page}
          count={pdf.document.numPages}
          onChange={(page) => pages?.turnTo(page)}
        />
        <ZoomButtons zoom={view.zoom} scale={view.scale} onZoom={(zoom) => pages?.zoomTo(zoom)} />
        <FindButton paneId={props.paneId} />
      </Controls>
      <div className={documents.beside}>
        {hasOutline && choices.showsOutline && <Outline headings={pdf.headings} onOpen={openHeading} />}
        <div className={classes(documents.desk, styles.library)}>
          <Scroller ref={container} label={nameOf(props.file.path)} className={styles.scroller}>
            <div className={classes('pdfViewer', documents.paper)} />
          </Scroller>
        </div>
      </div>
      {children}
    </>
  );
}
