import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { folderOf } from '../../../files/file-target.ts';
import { Popover } from '../../../ui/Menu.tsx';
import { SearchList } from '../../../ui/SearchList.tsx';
import { openFile, openRuns } from '../../open.ts';
import { captionOf, captionOfNode } from './captions.ts';
import type { LineageNode } from './fold.ts';
import type { PlacedBox } from './layout.ts';
import styles from './Lineage.module.css';

const LONG_NAME = 18;
const END_KEPT = 8;

function openNode(projectId: string, node: LineageNode): void {
  if (node.kind === 'run') return openRuns(projectId, node.id);
  const sha256 = node.state === 'superseded' ? (node.sha256 ?? undefined) : undefined;
  openFile({ projectId, path: node.path, sha256 });
}

interface BoxViewProps {
  projectId: string;
  box: PlacedBox;
  asked: boolean;
  /** Its incoming arrows in words, for those who cannot see them. */
  origins: string;
}

/** One file or step opens at a click. A group lists its members. */
export function BoxView({ projectId, box, asked, origins }: BoxViewProps): ReactNode {
  const { t } = useTranslation();
  const [listing, setListing] = useState(false);
  const { shape, members, x, y, width, height } = box;
  const { icon: Icon, title, name, detail, flag } = captionOf(box);
  const button = (
    <button
      type="button"
      className={styles.box}
      style={{ left: x - width / 2, top: y - height / 2, width, height }}
      data-kind={shape === 'stretch' ? 'run' : members[0].kind}
      data-shape={shape}
      data-flagged={flag !== undefined}
      aria-current={asked}
      title={[name, origins].filter(Boolean).join('\n')}
      onClick={() => shape === 'single' && openNode(projectId, members[0])}
    >
      <Icon />
      <Title text={title} keepEnd={shape === 'single' && members[0].kind === 'file'} />
      <span className={styles.detail}>
        {flag && <flag.icon />}
        <span>{flag?.text ?? detail}</span>
      </span>
    </button>
  );
  if (shape === 'single') return button;

  const choices = (listing ? members : []).map((node, index) => {
    const caption = captionOfNode(node);
    const group = node.kind === 'run' ? t('lineage.stepsHeading') : folderOf(node.path) || title;
    return { id: `#${index}`, label: caption.title, group, detail: caption.flag?.text };
  });
  const choose = (id: string): void => {
    const node = members[Number(id.slice(1))];
    setListing(false);
    if (node) openNode(projectId, node);
  };
  return (
    <Popover trigger={button} label={title} open={listing} onOpenChange={setListing}>
      <SearchList label={t('lineage.search')} choices={choices} onChoose={choose} />
    </Popover>
  );
}

/** Files in a series differ at the end of their names, so a long one is cut in its middle. */
function Title({ text, keepEnd }: { text: string; keepEnd: boolean }): ReactNode {
  const letters = Array.from(text);
  const cut = keepEnd && letters.length > LONG_NAME ? letters.length - END_KEPT : letters.length;
  return (
    <span className={styles.title}>
      <span>{letters.slice(0, cut).join('')}</span>
      {letters.slice(cut).join('')}
    </span>
  );
}
