import { type Command, InvalidArgumentError, Option } from 'commander';

/** The flags that every command takes, before or after its name. */
export interface CommonFlags {
  json?: boolean;
  stateDir?: string;
  workspace?: string;
  gateway?: string;
  token?: string;
  local?: boolean;
}

export interface ProjectFlags extends CommonFlags {
  directory?: string;
}

export interface PlaceFlags extends ProjectFlags {
  project?: string;
}

export function addCommonFlags(program: Command): Command {
  return program
    .option('--json', 'print the result as JSON')
    .option('--state-dir <dir>', 'where settings, credentials and the index are kept')
    .option('--workspace <dir>', 'where new projects are made')
    .option('--gateway <url>', 'use the host at this address')
    .option('--token <token>', "the host's access token")
    .addOption(
      new Option('--local', "use this machine's host, whatever login or variables say").conflicts('gateway'),
    );
}

export const DIRECTORY_FLAG = [
  '--directory <dir>',
  'the project, instead of the nearest one at or above here',
] as const;

export const PROJECT_FLAG = ['--project <name>', 'a project, by name or id'] as const;

/** For a flag that may be given more than once. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(min: number, max: number): (typed: string) => number {
  return (typed) => {
    const value = Number(typed);
    if (/^\d+$/.test(typed) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function fraction(max: number): (typed: string) => number {
  return (typed) => {
    const value = Number(typed);
    if (typed.trim() !== '' && value >= 0 && value <= max) return value;
    throw new InvalidArgumentError(`Give a number from 0 to ${max}, such as 1e-6.`);
  };
}

export function commaSeparated(typed: string): string[] {
  return typed
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}
