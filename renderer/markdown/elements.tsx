import { createContext, type ReactNode, use } from 'react';
import { useTranslation } from 'react-i18next';
import type { Components, ExtraProps } from 'react-markdown';
import { useImageUrl } from '../files/content.ts';
import { type FileTarget, resolveLink } from '../files/file-target.ts';
import { useProject } from '../host/queries.ts';
import { openFile } from '../panes/open.ts';
import { LinkButton } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { ExternalLink } from '../ui/ExternalLink.tsx';
import styles from './Markdown.module.css';

/** Where relative links start from. */
export const LinkBase = createContext({ projectId: '', folder: '' });

function useLinkedFile(href: string): FileTarget | null {
  const { projectId, folder } = use(LinkBase);
  const path = resolveLink(href, folder, useProject(projectId)?.path);
  return path === null ? null : { projectId, path };
}

function Link({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  const file = useLinkedFile(href);
  if (!file) return <ExternalLink href={href}>{children}</ExternalLink>;
  return (
    <LinkButton title={file.path} onClick={() => openFile(file)}>
      {children}
    </LinkButton>
  );
}

/** An image from anywhere else becomes a link, since loading it would tell its server what was read. */
function Picture({ src = '', alt }: { src?: string; alt?: string }): ReactNode {
  const { t } = useTranslation();
  const file = useLinkedFile(src);
  if (file) return <ProjectPicture file={file} alt={alt || file.path} />;
  return <ExternalLink href={src}>{t('viewer.remoteImage', { name: alt || src })}</ExternalLink>;
}

function ProjectPicture({ file, alt }: { file: FileTarget; alt: string }): ReactNode {
  const { content, error } = useImageUrl(file);
  return (
    <LinkButton onClick={() => openFile(file)}>
      {content && !error ? <img src={content} alt={alt} /> : alt}
    </LinkButton>
  );
}

type Content = NonNullable<ExtraProps['node']>['children'][number];

function textOf(content: Content): string {
  if (content.type === 'element') return content.children.map(textOf).join('');
  return content.type === 'text' ? content.value : '';
}

function CodeBlock({ node, children }: ExtraProps & { children?: ReactNode }): ReactNode {
  return (
    <div className={styles.code}>
      <pre>{children}</pre>
      <CopyButton text={node ? textOf(node) : ''} />
    </div>
  );
}

export const ELEMENTS: Components = {
  a: Link,
  img: Picture,
  pre: CodeBlock,
  table: ({ children }) => (
    <div className={styles.table}>
      <table>{children}</table>
    </div>
  ),
};
