export interface FileTarget {
  projectId: string;
  path: string;
  /** A recorded version, in place of the file as it is now. */
  sha256?: string;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function pathIn(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** The host gives a path outside the project as an absolute one. */
export function isInProject(path: string): boolean {
  return !/^([/\\]|[a-z]:)/i.test(path);
}

/** The project's file that a link in `folder` points to, or null if it points anywhere else. */
export function resolveLink(href: string, folder: string, projectRoot?: string): string | null {
  const target = decodePath(href.replace(/[?#].*$/, ''));
  const root = `${projectRoot?.replaceAll('\\', '/')}/`;
  const absolute = projectRoot !== undefined && target.startsWith(root);
  if (!absolute && (target === '' || /^(\/|[a-z][a-z\d+.-]*:)/i.test(target))) return null;
  const parts: string[] = [];
  for (const part of (absolute ? target.slice(root.length) : `${folder}/${target}`).split('/')) {
    if (part === '..' && parts.pop() === undefined) return null;
    if (part !== '..' && part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/') || null;
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path).replaceAll('\\', '/');
  } catch {
    // A lone % belongs to the name.
    return path;
  }
}
