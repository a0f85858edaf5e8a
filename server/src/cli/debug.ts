import { Argument, Command } from 'commander';
import { stages, type Subject } from '../analysis/debug-stages';
import { findConfigs } from '../config/find-configs';
import { sourceKindOf } from '../frontends/catalog';
import { locateWasm } from '../workspace/installation';
import { Lines } from '../workspace/lines';
import { nameOf, resolvePath } from '../workspace/paths';
import { Workspace } from '../workspace/workspace';
import { parseFileLine, Places, type FileLine } from './places';
import { printable, UsageError } from './terminal';

function subjectOf({ name, line }: FileLine): Subject {
  const [file, workingFolder] = [resolvePath(name), resolvePath('.')];
  const workspace = new Workspace([workingFolder]);
  const isSource = sourceKindOf(file) && workspace.texts.read(file) !== undefined;
  const sources = isSource && workspace.select([file]).batches[0]?.sources;
  if (!sources) throw new UsageError(`Cannot read "${name}" as source code.`);
  const places = new Places(new Lines(sources), workingFolder);
  return {
    file,
    sources,
    locateWasm,
    configOf: findConfigs(sources.files(), workspace.texts),
    covers: (at) => places.covers(at, file, line),
    placeOf: (at) => `${at.file === file ? '' : `${nameOf(at.file)}:`}${places.of(at).line}`,
  };
}

export const debugCommand = new Command('debug')
  .description("print one of the engine's stages for a consumer; for maintainers, so the output may change")
  .addArgument(new Argument('<stage>').choices(Object.keys(stages)))
  .argument('<place>', 'FILE:LINE')
  .exitOverride()
  .action(async (stage: keyof typeof stages, where: string) => {
    const place = parseFileLine(where);
    if (!place) throw new UsageError(`Give the place as FILE:LINE, not "${where}".`);
    const lines = await stages[stage](subjectOf(place));
    if (lines.length === 0)
      throw new UsageError(`There is no ${stage === 'ir' ? 'function' : 'consumer'} at ${where}.`);
    process.stdout.write(`${lines.map(printable).join('\n')}\n`);
  });
