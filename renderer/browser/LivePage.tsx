import { Keyboard } from 'lucide-react';
import {
  type ComponentProps,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useRef,
  useState,
} from 'react';
import { useTranslation } from 'react-i18next';
import type { PagePicture } from '../../shared/domain/browser.ts';
import { api, whileConnected } from '../host/connection.ts';
import { Readout } from '../panes/viewer/Controls.tsx';
import { Button } from '../ui/Button.tsx';
import { ErrorNote } from '../ui/Note.tsx';
import { useSize } from '../ui/use-size.ts';
import styles from './Browser.module.css';
import type { BrowserState } from './browsing.ts';
import { KeyCatcher } from './KeyCatcher.tsx';
import type { Send } from './use-gestures.ts';

const MIN_LENGTH = 100;
/** A finger that moves less than this has tapped. */
const TAP_PIXELS = 8;

function usePicture(
  { projectId, owner }: BrowserState,
  area: RefObject<HTMLElement | null>,
): { picture?: PagePicture; error: unknown } {
  const [picture, setPicture] = useState<PagePicture>();
  const [error, setError] = useState<unknown>();
  const [isInSight, setInSight] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setInSight(entries.at(-1)?.isIntersecting ?? false),
    );
    if (area.current) observer.observe(area.current);
    return () => observer.disconnect();
  }, [area]);
  useEffect(() => {
    if (!isInSight) return undefined;
    return whileConnected(async (signal) => {
      setError(undefined);
      for (let after = 0; !signal.aborted;) {
        const newer = await api.browser.picture({ projectId, owner, after }, { signal });
        if (newer) setPicture(newer);
        after = newer?.number ?? after;
        // A window that is out of sight draws no frames, and so asks for none.
        await new Promise(requestAnimationFrame);
      }
    }, setError);
  }, [projectId, owner, isInSight]);
  return { picture, error };
}

/** A mouse is passed on as it is. A finger taps, or drags the page. */
function usePointer(
  picture: PagePicture | undefined,
  send: Send | undefined,
  onMouse: () => void,
): ComponentProps<'img'> {
  const finger = useRef<{ x: number; y: number; hasMoved: boolean }>(undefined);
  if (!picture || !send) return {};
  const pointOf = ({ currentTarget, clientX, clientY }: MouseEvent): { x: number; y: number } => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const scale = picture.width / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  };
  return {
    onMouseDown: (event) => event.preventDefault(),
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      if (event.pointerType === 'touch') finger.current = { ...pointOf(event), hasMoved: false };
      else {
        onMouse();
        send({ type: 'down', ...pointOf(event) });
      }
    },
    onPointerMove(event) {
      const [from, to] = [finger.current, pointOf(event)];
      if (!from) send({ type: 'move', ...to });
      else if (from.hasMoved || Math.hypot(to.x - from.x, to.y - from.y) > TAP_PIXELS) {
        send({ type: 'wheel', ...to, right: from.x - to.x, down: from.y - to.y });
        finger.current = { ...to, hasMoved: true };
      }
    },
    onPointerUp(event) {
      if (!finger.current?.hasMoved) send({ type: finger.current ? 'tap' : 'up', ...pointOf(event) });
      finger.current = undefined;
    },
    onWheel: (event) => send({ type: 'wheel', ...pointOf(event), right: event.deltaX, down: event.deltaY }),
  };
}

/** The page as it is now. With `send`, it can be used, and it takes the size of the pane. */
export function LivePage({ reference, send }: { reference: BrowserState; send?: Send }): ReactNode {
  const { t } = useTranslation();
  const area = useRef<HTMLDivElement>(null);
  const keys = useRef<HTMLInputElement>(null);
  const { picture, error } = usePicture(reference, area);
  const { width, height } = useSize(area);
  const focusKeys = (): void => keys.current?.focus({ preventScroll: true });
  const pointer = usePointer(picture, send, focusKeys);
  useEffect(() => {
    if (Math.min(width, height) >= MIN_LENGTH) send?.({ type: 'resize', width, height });
  }, [send, width, height]);
  return (
    <>
      <div ref={area} className={styles.area} data-held={Boolean(send)}>
        <ErrorNote error={error} />
        {picture && (
          <img
            src={`data:image/jpeg;base64,${picture.jpeg}`}
            alt={t('browser.page')}
            draggable={false}
            {...pointer}
          />
        )}
        {send && <KeyCatcher ref={keys} send={send} />}
      </div>
      <Readout>
        {send && (
          <span className={styles.forTouch}>
            <Button icon={Keyboard} variant="quiet" onClick={focusKeys}>
              {t('browser.keyboard')}
            </Button>
          </span>
        )}
        <span>{t(send ? 'browser.held' : 'browser.watching')}</span>
      </Readout>
    </>
  );
}
