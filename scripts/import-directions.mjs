// The ESLint rule that keeps the folders of server/src in their layers (docs/architecture.md).
import path from 'node:path';

const root = path.join(import.meta.dirname, '..', 'server', 'src');

const core = ['ir', 'index', 'engine', 'flow'];
const shell = ['analysis', 'config', 'workspace', 'lesson', 'schemas', 'topics', 'frontends/catalog', 'rules/catalog'];

/**
 * For each folder, the folders and modules that it may import, beside its own, `report` and `support`. After `type`, only types:
 * those leave no trace at run time, so they make no cycle.
 */
const allowed = {
  report: [],
  support: [],
  ir: [],
  index: ['ir', 'type engine/dialect', 'type engine/values'],
  // A flow's tests are the engine's values, so these two share their lowest modules.
  flow: ['ir', 'engine'],
  engine: ['ir', 'index', 'flow', 'type settings/deployment'],
  settings: ['ir', 'engine', 'workspace/paths'],
  schemas: [],
  frontends: ['ir', 'engine', 'models', 'settings', 'workspace/layout', 'type workspace/sources'],
  models: [...core, 'frontends', 'settings', 'kafka/effects/table', 'kafka/effects/contents'],
  workspace: ['frontends/catalog', 'frontends/other-languages', 'frontends/csharp/project-file'],
  lesson: ['workspace/disk'],
  'kafka/clients': [...core, 'frontends', 'models', 'settings/development', 'workspace/paths', 'kafka/model'],
  // The analysis and the rules know clients and effects only through the lists and types that all of them share.
  kafka: [
    ...[...core, 'settings/development', 'models/effects', 'type frontends/java/build-files'],
    ...['kafka/clients/profile', 'kafka/clients/markers', 'kafka/clients/checks'],
  ],
  rules: [
    ...[...core, 'kafka', 'schemas', 'topics/neighbours', 'topics/summary', 'models/effects'],
    ...['settings/formats', 'settings/tree'],
    ...['kafka/clients/profile', 'kafka/clients/checks', 'kafka/clients/package-versions'],
    ...['kafka/clients/dead-letters/phrases', 'type analysis/code/code-report'],
  ],
  topics: [
    ...[...core, 'kafka', 'schemas', 'frontends/catalog', 'workspace/paths'],
    ...['rules/facts', 'rules/fixes', 'type analysis'],
  ],
  config: [
    ...['schemas', 'workspace', 'frontends/catalog'],
    ...['rules/catalog', 'rules/unused-suppression', 'type analysis/code/code-report'],
  ],
  queries: ['ir', 'frontends', 'type engine/dialect'],
  analysis: [
    ...[...core, 'settings', 'frontends', 'models', 'kafka', 'kafka/clients'],
    ...['schemas', 'topics', 'rules', 'config', 'workspace', 'queries'],
  ],
  lsp: [...shell, 'queries/shifts'],
  cli: [...shell, 'lsp/server'],
};

/** The innermost folder of `allowed` that holds a module. */
const layerOf = (name) =>
  Object.keys(allowed)
    .filter((folder) => name.startsWith(`${folder}/`))
    .sort((a, b) => b.length - a.length)[0] ?? name;

const nameOf = (file) => path.relative(root, file).replaceAll(path.sep, '/');

export const importDirections = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const folder = layerOf(nameOf(context.filename));
    const entries = [folder, 'report', 'support', '../../package.json', ...(allowed[folder] ?? [])];

    function check({ source, importKind, exportKind }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const target = nameOf(path.join(context.filename, '..', source.value));
      const spellings = (importKind ?? exportKind) === 'type' ? [target, `type ${target}`] : [target];
      // An entry does not open a layer inside it: `kafka` leaves out `kafka/clients`.
      const opening = entries.filter((entry) => !layerOf(target).startsWith(`${entry}/`));
      if (spellings.some((spelling) => opening.some((entry) => `${spelling}/`.startsWith(`${entry}/`)))) return;
      context.report({
        node: source,
        message: `${folder}/ may not import ${target}: see scripts/import-directions.mjs.`,
      });
    }

    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
