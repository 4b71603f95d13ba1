import { useQuery } from '@tanstack/react-query';
import { memo, type ReactNode, useMemo, useState } from 'react';
import ReactMarkdown, { type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import { ELEMENTS, LinkBase } from './elements.tsx';
import styles from './Markdown.module.css';
import { normaliseMaths } from './normalise-maths.ts';

// No plugin parses HTML, so it stays text.
const OPTIONS: Options = {
  remarkPlugins: [
    [remarkGfm, { singleTilde: false }],
    [remarkMath, { singleDollarTextMath: false }],
  ],
  components: ELEMENTS,
};

type Plugins = NonNullable<Options['rehypePlugins']>;

/** Each is larger than all the rest of a chat, so it is fetched once a text needs it. */
const EXTRAS = {
  maths: {
    sign: /\$\$|(```|~~~) *math/,
    load: async (): Promise<Plugins> => [
      [(await import('./maths.ts')).default, { strict: 'ignore', maxSize: 20 }],
    ],
  },
  colours: {
    sign: /```|~~~/,
    load: async (): Promise<Plugins> => [(await import('rehype-highlight')).default],
  },
};
const NONE: Plugins = [];

function useCode<Code>(name: string, load: () => Promise<Code>, enabled: boolean): Code | undefined {
  const { data } = useQuery({
    queryKey: ['code', name],
    queryFn: load,
    enabled,
    staleTime: 'static',
    gcTime: Infinity,
  });
  return enabled ? data : undefined;
}

function useExtra(name: keyof typeof EXTRAS, text: string): Plugins {
  const { sign, load } = EXTRAS[name];
  return useCode(name, load, sign.test(text)) ?? NONE;
}

/** A text that stays as it is parses fastest in one piece. One that changes is split, so that most of it is left alone. */
function useBlocks(text: string, streaming: boolean): string[] {
  const [settled] = useState(streaming ? null : text);
  const create = useCode(
    'blocks',
    async () => (await import('./blocks.ts')).createSplitter,
    text !== settled,
  );
  const split = useMemo(() => create?.(), [create]);
  return useMemo(() => split?.(text, streaming) ?? [text], [split, text, streaming]);
}

const Block = memo(function Block({ text, extras }: { text: string; extras: Plugins }) {
  return (
    <ReactMarkdown {...OPTIONS} rehypePlugins={extras}>
      {text}
    </ReactMarkdown>
  );
});

interface MarkdownProps {
  text: string;
  projectId: string;
  folder?: string;
  streaming?: boolean;
}

export function Markdown({ text, projectId, folder = '', streaming = false }: MarkdownProps): ReactNode {
  const source = useMemo(() => normaliseMaths(text), [text]);
  const blocks = useBlocks(source, streaming);
  const [maths, colours] = [useExtra('maths', source), useExtra('colours', source)];
  const extras = useMemo(() => [...maths, ...colours], [maths, colours]);
  const base = useMemo(() => ({ projectId, folder }), [projectId, folder]);
  return (
    <LinkBase value={base}>
      <div className={styles.prose} data-streaming={streaming}>
        {blocks.map((block, index) => (
          <Block key={index} extras={extras} text={block} />
        ))}
      </div>
    </LinkBase>
  );
}
