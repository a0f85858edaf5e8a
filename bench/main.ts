import { Command, InvalidArgumentError } from 'commander';
import { availableParallelism, cpus, loadavg } from 'node:os';
import path from 'node:path';
import { once } from '../server/src/support/memo';
import { oneFile, scaling, survey, wholeFolder, type Subject } from './commands';
import { compare } from './comparison';
import { memoryOverEdits, requests, typing, typingInOwnCode } from './editing';
import { printTable, type Row } from './figures';
import { insideAndAlone } from './parts';
import { besideBuf, schemaKeystrokes } from './protobuf';
import { filesPerService, generate } from './workspaces';

interface Options {
  readonly astGrep: string;
  readonly rules?: string;
  readonly buf?: string;
  readonly runs: number;
  readonly edits: number;
  readonly only?: string[];
  readonly against?: string;
  readonly parts?: boolean;
  readonly timeout: number;
  readonly includeTests?: boolean;
}

/** npm runs a script in the project's folder, not in the user's. */
const resolve = (name: string) => path.resolve(process.env.INIT_CWD ?? '.', name);

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

const generated = (services: number): Subject =>
  survey(
    `Generated, ${(services * filesPerService).toLocaleString('en')} files`,
    generate({ services, consumerLines: 100, schemaVersions: 20 }),
  );

async function bench(folders: readonly string[], options: Options): Promise<void> {
  const { astGrep, rules, runs, edits, only, against } = options;
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(`Node ${process.version} on ${machine}, at a load of ${loadavg()[0]?.toFixed(1)}.`);
  const peer = rules === undefined ? undefined : { program: astGrep, rules };
  if (against)
    return printTable('Beside another build', await compare(folders.map(resolve), { ...options, against, peer }));
  if (options.parts) {
    const rows = [];
    for (const folder of folders) rows.push(...(await insideAndAlone(resolve(folder), runs)));
    return printTable('A part of a repository', rows);
  }
  const subjects = once(() =>
    folders.length > 0
      ? folders.map((name) => survey(path.basename(resolve(name)), resolve(name)))
      : [1, 100].map(generated),
  );
  const each = (measure: (subject: Subject) => Promise<Row | Row[]>) => async () => {
    const rows = [];
    for (const subject of subjects()) rows.push(await measure(subject));
    return rows.flat();
  };
  const tables: [string, string, () => Promise<Row[]>][] = [
    ['folder', 'A whole workspace', each((subject) => wholeFolder(subject, peer, runs))],
    ['file', 'One file', each((subject) => oneFile(subject, runs))],
    ['own-typing', "Typing in the workspace's own consumer", each(typingInOwnCode)],
    ['typing', 'Typing in a generated consumer', each(typing)],
    ['editor', 'Other requests of the editor', each(requests)],
    ['growth', 'Growth', () => scaling(runs)],
    ['protobuf', 'Protobuf with history', () => besideBuf(options.buf, runs)],
    ['schema-typing', 'Typing in a schema', schemaKeystrokes],
    ['memory', "The server's memory", async () => [await memoryOverEdits(generated(1), edits)]],
  ];
  for (const [id, title, measure] of tables) if (only?.includes(id) ?? true) printTable(title, await measure());
}

void new Command('npm run bench --')
  .description('Times Oncewise, and prints Markdown tables.')
  .argument('[folders...]', 'workspaces to measure (default: a small and a large generated one)')
  .option('--rules <file>', "ast-grep's sgconfig.yml; with it, ast-grep is timed too", resolve)
  .option('--ast-grep <program>', 'where ast-grep is installed', resolve, 'ast-grep')
  .option('--buf <program>', 'where buf is installed; with it, buf breaking is timed too', resolve)
  .option('--runs <count>', 'how often each command runs', count, 5)
  .option('--edits <count>', 'how many edits the memory is watched over', count, 10_000)
  .option(
    '--only <tables...>',
    'any of folder, file, own-typing, typing, editor, growth, protobuf, schema-typing and memory',
  )
  .option('--against <cli.js>', "another build's command line; both then check each of the folders", resolve)
  .option('--parts', 'the folders are projects within larger repositories; check each there, and copied out')
  .option('--timeout <seconds>', 'with --against, when a run is stopped', count, 120)
  .option('--include-tests', 'with --against, pass this to check')
  .action(bench)
  .parseAsync();
