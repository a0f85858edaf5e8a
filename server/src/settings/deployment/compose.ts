import { DockerfileParser } from 'dockerfile-ast';
import { posix } from 'node:path';
import { TextDocument, type Range } from 'vscode-languageserver-textdocument';
import { readSettingsFile } from '../formats';
import { itemsOf, nodeAt, overlaid, textAt, type SettingsNode } from '../tree';
import { entriesIn, nameOfImage, variableOf, variablesIn, wordsIn, type Variable, type Workload } from './workload';

/** Compose files and Dockerfiles. `read` gives an empty text for a file that the workspace lacks. */

type Read = (file: string) => string;

export const isComposeFile = (file: string): boolean => /compose[^/]*\.ya?ml$/.test(file);

const rootOf = (file: string, read: Read): SettingsNode | undefined => readSettingsFile(file, read(file)).documents[0];

/** `${NAME:-default}` is filled from the `.env` beside the file. Without a default, only the shell knows. */
function interpolated(node: SettingsNode, dotenv: SettingsNode | undefined): SettingsNode {
  const text = node.text?.replace(
    /\$\{(\w+)(?::?-([^{}]*))?\}|\$(\w+)/g,
    (all, braced?: string, fallback?: string, bare?: string) => textAt(dotenv, braced ?? bare ?? '') ?? fallback ?? all,
  );
  return { ...node, text };
}

export function servicesIn(file: string, read: Read): Workload[] {
  const beside = (...path: string[]) =>
    posix.join(posix.dirname(file), ...path.map((part) => part.replaceAll('\\', '/')));
  const dotenv = rootOf(beside('.env'), read);
  // `compose.prod.yaml` is used on top of `compose.yaml`.
  const stem = /^(?:docker-)?compose(?=[.-][\w.-]+\.ya?ml$)/.exec(posix.basename(file))?.[0];
  const baseFile = stem && ['yml', 'yaml'].map((extension) => beside(`${stem}.${extension}`)).find(read);
  const [services, inherited] = [file, baseFile].map((each) =>
    each ? nodeAt(rootOf(each, read), 'services') : undefined,
  );

  return [...(services?.children ?? [])].map(([name, own]) => {
    const base = nodeAt(inherited, name) ?? nodeAt(services, textAt(own, 'extends', 'service') ?? '');
    const service = overlaid(base, own);
    const [build, image] = [nodeAt(service, 'build'), textAt(service, 'image')];
    const context = build && beside(build.text ?? textAt(build, 'context') ?? '.').replace(/\/$/, '');
    const fromFiles = [base, own]
      .flatMap((each) => itemsOf(nodeAt(each, 'env_file')))
      .flatMap((path) => variablesIn(rootOf(beside(path.text ?? textAt(path, 'path') ?? ''), read)));
    const listed = [base, own]
      .flatMap((each) => entriesIn(nodeAt(each, 'environment')))
      // A name without a value is passed on from the shell.
      .map(([key, node]) =>
        variableOf(
          key,
          (node.value === null ? undefined : node.text) === undefined
            ? (nodeAt(dotenv, key) ?? { ...node, text: undefined })
            : interpolated(node, dotenv),
        ),
      );
    return {
      file,
      image,
      names: [name, nameOfImage(image ?? '')],
      build:
        context === undefined
          ? undefined
          : { context, dockerfile: posix.join(context, textAt(build, 'dockerfile') ?? 'Dockerfile') },
      command: wordsIn(nodeAt(service, 'command'), nodeAt(service, 'entrypoint'), nodeAt(build, 'args')),
      variables: new Map([...fromFiles, ...listed]),
    };
  });
}

/** The `ENV` of the last stage, and of the stages that it is built on. */
export function variablesOfImage(file: string, text: string): [string, Variable][] {
  if (!/^\s*ENV\s/im.test(text)) return [];
  const dockerfile = DockerfileParser.parse(text);
  const document = TextDocument.create(file, '', 0, text);
  const spanOf = ({ start, end }: Range) => ({ file, start: document.offsetAt(start), end: document.offsetAt(end) });
  const stages = dockerfile.getFROMs();
  const shipped = new Set(stages.slice(-1));
  for (const stage of shipped)
    for (const other of stages) if (other.getBuildStage() === stage.getImage()) shipped.add(other);
  return dockerfile.getENVs().flatMap((env) => {
    const stage = stages.findLast((each) => each.getRange().start.line < env.getRange().start.line);
    return (stage && shipped.has(stage) ? env.getProperties() : []).map((property) =>
      variableOf(property.getName(), {
        text: property.getValue() ?? undefined,
        at: spanOf(property.getValueRange() ?? property.getRange()),
        keyAt: spanOf(property.getNameRange()),
      }),
    );
  });
}
