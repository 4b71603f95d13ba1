import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';

export function skillText(name: string, body = 'Weigh twice.', description = `How to do ${name}.`): string {
  return `---\nname: ${name}\ndescription: ${description}\nlicense: MIT\n---\n\n${body}\n`;
}

/** Built here, so that no file of ours looks like a leak. */
export const fakeToken = () => ['ghp', randomBytes(18).toString('hex')].join('_');
export const fakeKey = () => ['-----BEGIN OPENSSH', 'PRIVATE KEY-----\nAAAA\n'].join(' ');

/** Text, or git's mode and the text. */
type Content = string | [mode: string, text: string];

/** A real repository. Its commits are made without a working tree, so they can hold what no disk would. */
export class Repository {
  readonly url: string;

  constructor(folder: string) {
    this.url = folder;
    mkdirSync(folder, { recursive: true });
    this.git(['init', '--quiet', '--initial-branch=main']);
  }

  git(args: string[], input?: string): string {
    const env = { PATH: process.env.PATH, HOME: this.url, GIT_CONFIG_NOSYSTEM: '1' };
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.url,
      env,
      input,
      encoding: 'utf8',
    }).trim();
  }

  /** The next commit of `main`, which holds exactly these files. */
  commit(files: Record<string, Content>): string {
    const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const changes = Object.entries(files).map(([name, content]) => {
      const [mode, text] = typeof content === 'string' ? ['100644', content] : content;
      return mode === '160000' ? `M ${mode} ${text} ${name}\n` : `M ${mode} inline ${name}\n${data(text)}`;
    });
    const parent = this.git(['branch', '--list', 'main']) && 'from refs/heads/main^0\n';
    const header = `commit refs/heads/main\ncommitter Test <test@example.org> 0 +0000\n${data('Work')}${parent}`;
    this.git(['fast-import', '--quiet'], `${header}deleteall\n${changes.join('')}`);
    return this.git(['rev-parse', 'main']);
  }
}
