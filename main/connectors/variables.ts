import { homedir } from 'node:os';
import { type ConnectorDefinition, valuesOf } from '../../shared/domain/connector.ts';
import { Problem } from '../../shared/problems/problem.ts';
import type { Environment } from '../platform/environment.ts';

/** `${NAME}` and `${NAME:-default}`, and the `${env:NAME}` of editors. */
const REFERENCE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

/** What a program needs in order to run, find its tools and reach the web. No key is among them. */
const INHERITED = new RegExp(
  `^(${[
    'PATH|HOME|USER|LOGNAME|SHELL|LANG|LC_\\w+|TZ|TMPDIR|XDG_\\w+|DISPLAY|WAYLAND_DISPLAY',
    '(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE',
    'PATHEXT|COMSPEC|SYSTEM(ROOT|DRIVE)|WINDIR|TE?MP|USER(NAME|PROFILE)|HOME(DRIVE|PATH)|(LOCAL)?APPDATA|PROGRAM(FILES|DATA)',
  ].join('|')})$`,
  'i',
);

export function inheritedFrom(environment: Environment): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => INHERITED.test(name)));
}

export function variablesIn(definition: ConnectorDefinition): string[] {
  const names = Array.from(JSON.stringify(definition).matchAll(REFERENCE), ([, name = '']) => name);
  return [...new Set(names)].filter((name) => name !== 'workspaceFolder' && name !== 'userHome');
}

export function homeIn(environment: Environment): string {
  return environment.HOME ?? homedir();
}

/** Fills in the references. No shell starts the server, so a leading `~` is filled in too. */
export function expand(
  { name, definition, root }: { name: string; definition: ConnectorDefinition; root: string | undefined },
  environment: Environment,
): ConnectorDefinition {
  const known: Environment = { ...environment, workspaceFolder: root, userHome: homeIn(environment) };
  const fill = (text: string): string =>
    text
      .replace(/^~(?=[/\\]|$)/, '${userHome}')
      .replaceAll(REFERENCE, (_reference, variable: string, fallback: string | undefined) => {
        const value = known[variable] || (fallback ?? known[variable]);
        if (value !== undefined) return value;
        throw variable === 'workspaceFolder'
          ? new Problem('connectorNeedsProject', { name })
          : new Problem('connectorVariableMissing', { name, variable });
      });
  const values = Object.fromEntries(
    Object.entries(valuesOf(definition)).map(([key, text]) => [key, fill(text)]),
  );
  if (definition.transport === 'stdio') {
    const { command, args, cwd } = definition;
    return {
      ...definition,
      command: fill(command),
      args: args.map(fill),
      env: values,
      cwd: cwd && fill(cwd),
    };
  }
  const { url, clientId, clientSecret } = definition;
  return {
    ...definition,
    url: fill(url),
    headers: values,
    clientId: clientId && fill(clientId),
    clientSecret: clientSecret && fill(clientSecret),
  };
}
