import { Command, CommanderError, Option } from 'commander';
import { description, version } from '../../../package.json';
import { lessonLanguages, type LessonLanguage } from '../lesson/editions';
import { compatibilityModes } from '../schemas/settings';
import { GitError } from '../workspace/git/run-git';
import { check, formats, type CheckOptions } from './check';
import { compat, compatFormats, type CompatOptions } from './compat';
import { debugCommand } from './debug';
import { explain } from './explain';
import { failOnOption } from './fail-on';
import { map, mapFormats, type MapOptions } from './map';
import { parseFileLine } from './places';
import { reportFormats, writeReport, type ReportOptions } from './report/report';
import { exitStatus, printable, UsageError } from './terminal';
import { walkThrough } from './walk-through';

const testsOption = new Option('--include-tests', 'scan test folders and test files too');
const configOption = new Option('--config <file>', 'use this configuration instead of .oncewise.json');

const program = new Command('oncewise').description(description).version(version).exitOverride();

program
  .command('check')
  .description('tell the delivery mode of each consumer, judge schema changes, and report faults')
  .argument('[paths...]', 'files and folders', ['.'])
  .addOption(new Option('--format <format>', 'how to print').choices(Object.keys(formats)).default('pretty'))
  .addOption(failOnOption)
  .option('--against <ref>', 'the git baseline (default: the merge base with the default branch)')
  .option('--new-only', 'report only the findings that the baseline did not have')
  .option('--fix', 'apply the safe fixes, and report what is left')
  .option('--unsafe-fixes', 'also take fixes that change what happens on a failure, the throughput or the order')
  .option('--diff', 'print the fixes as a patch, and write nothing')
  .addOption(testsOption)
  .addOption(configOption)
  .action(async (paths: string[], options: CheckOptions) => {
    process.exitCode = await check(paths, options);
  });

program
  .command('compat')
  .description('give the seven compatibility modes and the safe rollout order for Avro, Protobuf or JSON Schema files')
  .usage('[options] OLD... NEW')
  .argument('<files...>', 'the earlier versions, oldest first, then the new one')
  .addOption(new Option('--format <format>', 'how to print').choices(Object.keys(compatFormats)).default('pretty'))
  .addOption(new Option('--mode <mode>', 'the mode that decides the exit status').choices(compatibilityModes))
  .action(async (files: string[], options: CompatOptions) => {
    process.exitCode = await compat(files, options);
  });

program
  .command('map')
  .description('draw producers, topics, consumers and their verdicts as a diagram')
  .argument('[paths...]', 'files and folders', ['.'])
  .addOption(new Option('--format <format>', 'how to print').choices(Object.keys(mapFormats)).default('mermaid'))
  .addOption(testsOption)
  .addOption(configOption)
  .action(async (paths: string[], options: MapOptions) => {
    process.exitCode = await map(paths, options);
  });

program
  .command('report')
  .description('write one offline page, or a table, of the consumers that can lose records')
  .argument('[paths...]', 'folders, of one repository or many', ['.'])
  .option('--output <file>', 'where to write (default: standard output)')
  .addOption(
    new Option('--format <format>', 'what to write (default: csv for a .csv file, else html)').choices(
      Object.keys(reportFormats),
    ),
  )
  .addOption(testsOption)
  .addOption(configOption)
  .action(async (paths: string[], options: ReportOptions) => {
    process.exitCode = await writeReport(paths, options);
  });

program
  .command('explain')
  .description('print a rule and its lesson, walk through the crashes of a consumer, or list the rules')
  .argument('[subject]', 'a rule id, a delivery mode, or FILE:LINE of a consumer')
  .addOption(
    new Option('--language <language>', 'of the examples (default: that of the working directory)').choices(
      Object.keys(lessonLanguages),
    ),
  )
  .action(async (subject: string | undefined, { language }: { language?: LessonLanguage }) => {
    const place = parseFileLine(subject ?? '');
    if (place) process.exitCode = await walkThrough(place.name, place.line);
    else process.stdout.write(explain(subject, language));
  });

program.addCommand(debugCommand);

program
  .command('lsp')
  .description('run the language server on standard input and output')
  // Editors add these by convention; the server library reads the process id itself.
  .addOption(new Option('--stdio').hideHelp())
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  .action(async () => {
    const { serve } = await import('../lsp/server');
    serve();
  });

/** Prints an error, and gives the exit status for it. */
export function reportError(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? exitStatus.clean : exitStatus.couldNotRun;
  if (error instanceof UsageError || error instanceof GitError) console.error(`error: ${printable(error.message)}`);
  else console.error('error: Oncewise failed, through a fault of its own.\n', error);
  return exitStatus.couldNotRun;
}

/** Runs one command line, and leaves its status in `process.exitCode`. `args` is by default that of the process. */
export async function run(args?: readonly string[]): Promise<void> {
  try {
    await program.parseAsync(args, args && { from: 'user' });
  } catch (error) {
    process.exitCode = reportError(error);
  }
}
