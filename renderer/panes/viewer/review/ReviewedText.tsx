import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Review, ReviewedFigure, ReviewedNumber } from '../../../../shared/domain/review.ts';
import { useImageUrl } from '../../../files/content.ts';
import type { FileTarget } from '../../../files/file-target.ts';
import { isImage } from '../../../files/file-types.ts';
import { useRights } from '../../../host/rights.ts';
import prose from '../../../markdown/Markdown.module.css';
import { Markdown } from '../../../markdown/Markdown.tsx';
import { StateBadge } from '../../../provenance/Badges.tsx';
import { FileLink } from '../../../provenance/FileLink.tsx';
import { ReplayButton } from '../../../replays/ReplayButton.tsx';
import { classes } from '../../../ui/classes.ts';
import { Inline } from '../../../ui/Facts.tsx';
import { Badge } from '../../../ui/Status.tsx';
import { NumberMark } from './NumberMark.tsx';
import { blocksOf, type Numbered } from './passages.ts';
import styles from './Review.module.css';

const HEADINGS = ['h1', 'h2', 'h3', 'h4'] as const;

/** The document as the reviewer read it, whatever its format, with each number marked. */
export const ReviewedText = memo(function ReviewedText({
  projectId,
  review,
}: {
  projectId: string;
  review: Review;
}) {
  const numbers = Map.groupBy(review.numbers, ({ passage }) => passage);
  const marked = ({ text, index }: Numbered): ReactNode =>
    withMarks(text, numbers.get(index) ?? [], (number) => (
      <NumberMark key={number.start} projectId={projectId} review={review} number={number} />
    ));

  const draw = (passage: Numbered): ReactNode => {
    const { kind, index, level = 1, tex } = passage;
    if (tex && !numbers.has(index)) {
      return <Markdown key={index} projectId={projectId} text={`$$\\begin{aligned}${tex}\\end{aligned}$$`} />;
    }
    const Element =
      (kind === 'heading' && (HEADINGS[level - 1] ?? 'h4')) || (kind === 'quotation' && 'blockquote') || 'p';
    return (
      <Element key={index} data-passage={index} data-kind={kind}>
        {marked(passage)}
      </Element>
    );
  };

  return (
    <article className={classes(prose.prose, styles.article)}>
      {blocksOf(review).map((block, at) => {
        if (block.kind === 'passage') return draw(block.passage);
        if (block.kind === 'figure') {
          return <Figure key={`figure ${at}`} projectId={projectId} figure={block.figure} />;
        }
        return (
          <div key={`table ${at}`} className={prose.table}>
            <table>
              <tbody>
                {block.rows.map((cells, row) => {
                  const Cell = row === 0 ? 'th' : 'td';
                  return (
                    <tr key={row}>
                      {cells.map((cell) => (
                        <Cell key={cell.index} data-passage={cell.index}>
                          {marked(cell)}
                        </Cell>
                      ))}
                    </tr>
                  );
                })}
              </tbody>
            </table>
          </div>
        );
      })}
    </article>
  );
});

function withMarks(
  text: string,
  numbers: ReviewedNumber[],
  mark: (number: ReviewedNumber) => ReactNode,
): ReactNode[] {
  const ends = [0, ...numbers.map((number) => number.start + number.text.length)];
  return [
    ...numbers.flatMap((number, at) => [text.slice(ends[at], number.start), mark(number)]),
    text.slice(ends.at(-1)),
  ];
}

function Figure({
  projectId,
  figure: { name, file, state, verdict },
}: {
  projectId: string;
  figure: ReviewedFigure;
}): ReactNode {
  const { t } = useTranslation();
  const { canOperate } = useRights();
  return (
    <figure className={styles.figure}>
      {file && isImage(file) && <Picture projectId={projectId} path={file} />}
      <Inline>
        {file ? <FileLink projectId={projectId} path={file} /> : name !== 'data:' && <span>{name}</span>}
        {state && state !== 'untracked' ? (
          <StateBadge state={state} />
        ) : (
          <Badge tone="danger">{t('review.unrecorded')}</Badge>
        )}
        {verdict && <StateBadge state={verdict} />}
        {canOperate && file && (state === 'current' || state === 'stale') && (
          <ReplayButton
            variant="quiet"
            projectId={projectId}
            kind={state === 'stale' ? 'rebuild' : 'reproduce'}
            paths={[file]}
          />
        )}
      </Inline>
    </figure>
  );
}

function Picture(file: FileTarget): ReactNode {
  const { content } = useImageUrl(file);
  return content && <img src={content} alt={file.path} />;
}
