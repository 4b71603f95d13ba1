import { needsNoQuotes } from './shell.ts';

// On Windows `benchtop` is a batch file, and cmd.exe reads these however PowerShell was given them.
const READ_BY_CMD = /[%&|<>^"]/;

/** A line to type into the user's shell, whichever it is. Undefined if a word cannot be typed safely. */
export function typedCommand(
  argv: string[],
  platform: NodeJS.Platform = process.platform,
): string | undefined {
  const onWindows = platform === 'win32';
  // A terminal takes a control character for a key, inside quotes too.
  if (argv.some((word) => /\p{Cc}/u.test(word) || (onWindows && READ_BY_CMD.test(word)))) return undefined;
  return argv.map(onWindows ? forPowerShell : forUnixShells).join(' ');
}

function forPowerShell(word: string): string {
  return /^\w[\w./]*$/.test(word) ? word : `'${word.replaceAll(/['‘’‚‛]/g, '$&$&')}'`;
}

/** Inside single quotes, fish still reads a backslash, and csh an exclamation mark. */
function forUnixShells(word: string): string {
  return needsNoQuotes(word) ? word : `'${word.replaceAll(/['\\!]/g, "'\\$&'")}'`;
}
