import { createReadStream } from 'node:fs';
import { type IncomingMessage, request as requestHttp } from 'node:http';
import { request as requestHttps } from 'node:https';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import type { Api } from '../../shared/api/contract.ts';
import { transferPath } from '../../shared/api/files.ts';
import type { GatewayAddress } from '../../shared/api/transport.ts';
import type { FileEntry } from '../../shared/domain/project.ts';
import { Problem } from '../../shared/problems/problem.ts';
import { addFile } from '../files/adding.ts';
import { listProjectFolder } from '../files/listing.ts';
import { readableFile } from '../files/project-file.ts';
import { connect } from '../gateway/client.ts';
import { pathWithin } from '../platform/paths.ts';
import { workingFolder } from './actions/project-records.ts';
import type { ProjectFlags } from './flags.ts';
import { connectToHost, namedGateway } from './host-connection.ts';
import { existingProject } from './locate-project.ts';

export interface FileFlags extends ProjectFlags {
  session?: string;
}

/** A project's files, on this disk or behind a gateway. */
interface ReachedFiles extends Disposable {
  /** The project's path for one that was typed. */
  locate(typed: string): string;
  list(folder: string): Promise<{ entries: FileEntry[]; omitted: number }>;
  read(file: string): Promise<Readable>;
  add(file: string, content: Readable): Promise<string>;
}

export async function reachFiles(flags: FileFlags): Promise<ReachedFiles> {
  const gateway = namedGateway(flags);
  if (gateway) return await behindGateway(gateway, flags);
  if (!flags.session) {
    const root = existingProject(flags);
    return onThisDisk(root, workingFolder(root, flags));
  }
  using connection = await connectToHost(flags);
  const { directory } = await connection.api.sessions.get({ sessionId: flags.session });
  return onThisDisk(directory, directory);
}

function onThisDisk(root: string, start: string): ReachedFiles {
  return {
    locate(typed) {
      const file = pathWithin(root, path.resolve(start, typed));
      if (file === undefined) throw new Problem('outsideProject', { path: typed });
      return file;
    },
    list: (folder) => listProjectFolder(root, folder),
    read: async (file) => createReadStream(readableFile(root, file)),
    add: (file, content) => addFile(root, file, content),
    [Symbol.dispose]: () => undefined,
  };
}

/** The socket stays open meanwhile, since a host that was started on demand stops when it has no client. */
async function behindGateway(gateway: GatewayAddress, flags: FileFlags): Promise<ReachedFiles> {
  using stack = new DisposableStack();
  const { api } = stack.use(await connect(gateway));
  const { projectId, folder } = await projectOnHost(api, flags);
  const connection = stack.move();
  return {
    locate: (typed) =>
      path.posix
        .normalize(path.posix.isAbsolute(typed) ? typed : `./${folder}/${typed}`)
        .replace(/^\.\/?$|\/$/, ''),
    list: (listed) => api.files.list({ projectId, path: listed }),
    read: (file) => transfer(gateway, transferPath(projectId, file)),
    async add(file, content) {
      const reply = await transfer(gateway, transferPath(projectId, file), content);
      return ((await json(reply)) as { path: string }).path;
    },
    [Symbol.dispose]: () => connection.dispose(),
  };
}

/** `--directory` is a folder on the host, or a project's name. A host with one project needs neither. */
async function projectOnHost(
  api: Api,
  { session, directory }: FileFlags,
): Promise<{ projectId: string; folder: string }> {
  if (session) return { projectId: (await api.sessions.get({ sessionId: session })).projectId, folder: '' };
  const projects = await api.projects.list();
  for (const project of projects.toSorted((a, b) => b.path.length - a.path.length)) {
    const folder = pathWithin(project.path, path.resolve(directory ?? '.'));
    if (folder !== undefined) return { projectId: project.id, folder };
  }
  const [only, ...others] = projects.filter((project) =>
    [project.name, project.path, undefined].includes(directory),
  );
  if (only && others.length === 0) return { projectId: only.id, folder: '' };
  if (only && directory) {
    throw new Problem('projectAmbiguous', {
      project: directory,
      paths: [only, ...others].map((project) => project.path).join(', '),
    });
  }
  throw directory
    ? new Problem('projectUnknown', { project: directory })
    : new Problem('noProjectHere', { path: process.cwd() });
}

/** Unlike `fetch`, a request with an agent of its own never goes through a proxy. */
async function transfer(
  { url, token }: GatewayAddress,
  route: string,
  body?: Readable,
): Promise<IncomingMessage> {
  const address = new URL(url.replace(/\/+$/, '') + route);
  const request = (address.protocol === 'https:' ? requestHttps : requestHttp)(address, {
    method: body ? 'POST' : 'GET',
    // Otherwise the host hangs up as it refuses an upload, and the reset can overtake its reason.
    headers: { authorization: `Bearer ${token}`, connection: 'keep-alive' },
    agent: false,
  });
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request
      .on('response', resolve)
      .on('error', (error) => reject(error instanceof Problem ? error : new Problem('connectionLost')));
    if (body) body.on('error', (error) => request.destroy(error)).pipe(request);
    else request.end();
  });
  if (reply.statusCode === 200) return reply;
  body?.destroy();
  const { message, data } = (await json(reply)) as { message?: string; data?: unknown };
  request.destroy();
  throw Object.assign(new Error(message), { data });
}
