import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { isCommit } from '../../shared/domain/skill.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';
import { statIfReachable } from '../platform/file-errors.ts';
import { removeTree } from '../platform/files.ts';
import { findProgram, OWN_PROCESS_GROUP, stopOnAbort } from '../platform/processes.ts';
import type { Address } from './address.ts';

const TIMEOUT_MINUTES = 10;
const MAX_DOWNLOAD_MEGABYTES = 1000;
const MAX_OUTPUT_MEGABYTES = 128;
const WATCH_MS = 250;

/** What git needs to find its helpers, a proxy, the institution's certificates and the user's SSH agent. */
const INHERITED =
  /^(path|pathext|systemroot|comspec|te?mp|tmpdir|(https?|all|no)_proxy|ssl_cert_(file|dir)|git_ssl_ca(info|path)|ssh_auth_sock)$/i;
const SETTINGS = [
  'core.hooksPath=no-hooks',
  'gc.auto=0',
  'maintenance.auto=false',
  // One growing pack is easy to measure.
  'fetch.unpackLimit=1',
].flatMap((setting) => ['-c', setting]);

export interface TreeEntry {
  kind: 'file' | 'program' | 'link' | 'folder' | 'submodule';
  object: string;
  size: number;
  name: string;
}

const KINDS: Record<string, TreeEntry['kind']> = {
  '100755': 'program',
  '120000': 'link',
  '040000': 'folder',
  '160000': 'submodule',
};

/**
 * Someone else's repository, read through an empty one of ours. Nothing is ever checked out, so no hook, filter or
 * submodule runs. Git gets a home of its own, and so none of the user's configuration.
 */
export class Remote implements AsyncDisposable {
  readonly #address: Address;
  readonly #program: string;
  readonly #folder: string;
  readonly #environment: Environment;
  readonly #stop = new AbortController();
  readonly #signal: AbortSignal;

  private constructor(address: Address, program: string, environment: Environment, signal?: AbortSignal) {
    this.#address = address;
    this.#program = program;
    this.#folder = mkdtempSync(path.join(tmpdir(), 'benchtop-git-'));
    const signals = [this.#stop.signal, AbortSignal.timeout(TIMEOUT_MINUTES * 60_000), signal];
    this.#signal = AbortSignal.any(signals.filter((each) => each !== undefined));
    this.#environment = {
      ...Object.fromEntries(Object.entries(environment).filter(([name]) => INHERITED.test(name))),
      HOME: this.#folder,
      LC_ALL: 'C',
      GIT_DIR: this.#folder,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_ALLOW_PROTOCOL: address.protocol,
      GIT_TERMINAL_PROMPT: '0',
      GIT_SSH_COMMAND: 'ssh -o BatchMode=yes',
      // A repository on this machine could otherwise have git fetch what it lacks, by a command that it names.
      GIT_NO_LAZY_FETCH: '1',
    };
  }

  static async open(address: Address, environment: Environment, signal?: AbortSignal): Promise<Remote> {
    const program = findProgram('git', environment);
    if (!program) throw new Problem('gitMissing');
    await using opening = new AsyncDisposableStack();
    const remote = opening.use(new Remote(address, program, environment, signal));
    await remote.#git(['init', '--bare', '--template=']);
    opening.move();
    return remote;
  }

  /** The commit that a tag or branch is at now. */
  async resolve(ref: string): Promise<string> {
    if (isCommit(ref)) return ref.toLowerCase();
    const { url } = this.#address;
    const names = [`refs/tags/${ref}^{}`, `refs/tags/${ref}`, `refs/heads/${ref}`, `${ref}^{}`, ref];
    const lines = String(await this.#git(['ls-remote', '--', url, ...names])).split('\n');
    const line = names.map((name) => lines.find((each) => each.endsWith(`\t${name}`))).find(Boolean);
    const [commit = ''] = line?.split('\t') ?? [];
    if (!isCommit(commit)) throw new Problem('refUnknown', { url, ref });
    return commit;
  }

  async fetch(commit: string): Promise<void> {
    const { url } = this.#address;
    using _watch = setInterval(() => this.#measureDownload(), WATCH_MS);
    const fetch = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules'];
    try {
      await this.#git([...fetch, '--depth=1', '--', url, commit]);
    } catch (error) {
      const reason = error instanceof Problem ? String(error.report.params.detail) : '';
      if (/not our ref|couldn't find remote ref/.test(reason)) {
        throw new Problem('commitUnknown', { url, commit });
      }
      if (!/unadvertised object|shallow/.test(reason)) throw error;
      // A plain SSH or web server gives only whole branches.
      await this.#git([...fetch, '--', url, '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*']);
    }
    const type = await this.#git(['cat-file', '--batch-check=%(objecttype)'], commit);
    if (String(type).trim() !== 'commit') throw new Problem('commitUnknown', { url, commit });
  }

  /** Everything in a commit, by the folder that holds it. The root is the empty string. */
  async list(commit: string): Promise<Map<string, TreeEntry[]>> {
    const lines = String(await this.#git(['ls-tree', '-r', '-t', '-l', '-z', commit])).split('\0');
    const folders = new Map<string, TreeEntry[]>([['', []]]);
    for (const line of lines.filter(Boolean)) {
      const [, mode = '', object = '', size, file = ''] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(line) ?? [];
      const cut = file.lastIndexOf('/');
      const entry = {
        kind: KINDS[mode] ?? 'file',
        object,
        size: Number(size) || 0,
        name: file.slice(cut + 1),
      };
      // Only a name with a slash in it can seem to lie in a folder that was never listed.
      const siblings = cut === 0 ? undefined : folders.get(file.slice(0, Math.max(cut, 0)));
      if (!siblings) throw new Problem('repositoryNameUnsafe', { path: JSON.stringify(file) });
      siblings.push(entry);
      if (entry.kind === 'folder' && !folders.has(file)) folders.set(file, []);
    }
    return folders;
  }

  /** The bytes of some files, by object. */
  async read(entries: Pick<TreeEntry, 'object'>[]): Promise<Map<string, Buffer>> {
    const objects = [...new Set(entries.map(({ object }) => object))];
    const output = await this.#git(['cat-file', '--batch=%(objectsize)'], objects.join('\n'));
    let position = 0;
    return new Map(
      objects.map((object) => {
        const start = output.indexOf('\n', position) + 1;
        const end = start + Number(output.subarray(position, start).toString());
        if (Number.isNaN(end)) throw this.#failure(`the object ${object} is missing`);
        position = end + 1;
        return [object, output.subarray(start, end)];
      }),
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await removeTree(this.#folder);
  }

  async #git(args: string[], input = ''): Promise<Buffer> {
    const options = { ...OWN_PROCESS_GROUP, cwd: this.#folder, env: this.#environment };
    const child = spawn(this.#program, [...SETTINGS, ...args], options);
    using _stopping = stopOnAbort(child, this.#signal);
    const chunks: Buffer[] = [];
    let size = 0;
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_OUTPUT_MEGABYTES * 1e6) this.#stopAt(MAX_OUTPUT_MEGABYTES);
      else chunks.push(chunk);
    });
    // If it ends before it has read its input, its status says why.
    child.stdin.on('error', () => undefined).end(input);
    const [complaint, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    this.#stop.signal.throwIfAborted();
    if (this.#signal.aborted) {
      throw this.#failure(`it was cancelled, or took over ${TIMEOUT_MINUTES} minutes`);
    }
    if (code !== 0) throw this.#failure(reasonIn(complaint));
    return Buffer.concat(chunks);
  }

  #measureDownload(): void {
    const packs = path.join(this.#folder, 'objects', 'pack');
    const sizes = readdirSync(packs).map((name) => statIfReachable(path.join(packs, name))?.size ?? 0);
    if (Math.max(0, ...sizes) > MAX_DOWNLOAD_MEGABYTES * 1e6) this.#stopAt(MAX_DOWNLOAD_MEGABYTES);
  }

  #stopAt(megabytes: number): void {
    this.#stop.abort(
      new Problem('gitDownloadTooLarge', { url: this.#address.url, limit: `${megabytes} MB` }),
    );
  }

  #failure(detail: string): Problem {
    return new Problem('gitFailed', { url: this.#address.url, detail });
  }
}

/** Git's first complaint is the cause, and the rest are consequences and advice. */
function reasonIn(complaint: string): string {
  const first =
    complaint.split('\n').find((line) => /^(?!warning|hint)\S/i.test(line)) ?? 'it gave no reason';
  return first.trim().replaceAll(/^(fatal|error|remote): |\.$/g, '');
}
