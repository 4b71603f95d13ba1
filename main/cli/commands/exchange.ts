import { type Command, Option } from 'commander';
import { DIRECTORY_FLAG } from '../flags.ts';

export function declareExchange(program: Command): void {
  const exporting = program
    .command('export [files...]')
    .description('write a portable copy of the project, or of the evidence behind some files')
    .option('--output <file>', 'where to write it; a crate is a folder unless this ends in .zip')
    .addOption(
      new Option('--format <format>', 'archive is for another Benchtop, ro-crate for a reviewer')
        .choices(['archive', 'ro-crate'])
        .default('archive'),
    )
    .option('--dry-run', 'only say what would leave, and what would be withheld')
    .option('--no-conversations', 'leave the conversations out')
    .option('--no-logs', 'leave out what the commands printed')
    .option('--force', 'replace a file that is at --output')
    .option('--title <text>', "a crate's title")
    .option('--description <text>', "a crate's description")
    .option('--author <name>', "a crate's author, which may be followed by an ORCID")
    .option('--license <id>', "a crate's licence: an SPDX identifier such as CC-BY-4.0, an address, or words")
    .option(...DIRECTORY_FLAG);
  exporting.action(async (files: string[]) =>
    (await import('../actions/exchange.ts')).exportCommand(files, exporting.optsWithGlobals()),
  );

  const importing = program
    .command('import <source>')
    .description("check and unpack an archive, or add a folder's records from Open Science Desktop")
    .option('--directory <dir>', "an archive's new folder (default: one here, named as the project was)")
    .option('--allow-expansion', 'accept an archive that expands suspiciously far');
  importing.action(async (source: string) =>
    (await import('../actions/exchange.ts')).importCommand(source, importing.optsWithGlobals()),
  );
}
