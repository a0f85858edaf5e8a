// The ESLint rule that keeps the folders of server/src in their layers (docs/architecture.md).
import path from 'node:path';

const root = path.join(import.meta.dirname, '..', 'server', 'src');

/**
 * For each folder, the folders and modules that it may import, beside its own, `report` and `support`. After `type`, only types:
 * those leave no trace at run time, so they make no cycle.
 */
const allowed = {
  report: [],
  support: [],
  program: ['type settings/deployment'],
  settings: ['program', 'workspace/paths'],
  schemas: [],
  languages: ['program', 'settings', 'workspace/layout', 'type workspace/sources'],
  workspace: ['languages/catalog', 'languages/other-languages', 'languages/csharp/project-file'],
  lesson: ['workspace/disk'],
  effects: ['program', 'languages', 'delivery/effects/table', 'delivery/effects/contents'],
  clients: ['program', 'languages', 'settings/development', 'workspace/paths', 'delivery/model'],
  // These two know clients and effects only through the lists and types that all of them share.
  delivery: [
    'program',
    'settings/development',
    'clients/profile',
    'clients/markers',
    'clients/checks',
    'effects/tables',
  ],
  rules: [
    ...['program', 'delivery', 'schemas', 'topics/neighbours', 'topics/summary'],
    ...[
      'clients/profile',
      'clients/checks',
      'clients/package-versions',
      'clients/dead-letters/phrases',
      'effects/tables',
      'type analysis/code-report',
    ],
  ],
  topics: [
    ...['program', 'delivery', 'schemas', 'languages/catalog', 'workspace/paths'],
    ...['rules/facts', 'rules/fixes', 'type analysis'],
  ],
  config: [
    'schemas',
    'workspace',
    'languages/catalog',
    'rules/catalog',
    'rules/unused-suppression',
    'type analysis/code-report',
  ],
  analysis: [
    'program',
    'settings',
    'languages',
    'clients',
    'delivery',
    'schemas',
    'topics',
    'rules',
    'config',
    'workspace',
  ],
  lsp: ['analysis', 'config', 'workspace', 'lesson', 'schemas', 'topics', 'languages/catalog', 'rules/catalog'],
  cli: [
    ...['analysis', 'config', 'workspace', 'lesson', 'schemas', 'topics', 'languages/catalog', 'rules/catalog'],
    'lsp/server',
  ],
};

const nameOf = (file) => path.relative(root, file).replaceAll(path.sep, '/');

export const importDirections = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const [folder] = nameOf(context.filename).split('/');
    const entries = [folder, 'report', 'support', '../../package.json', ...(allowed[folder] ?? [])];

    function check({ source, importKind, exportKind }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const target = nameOf(path.join(context.filename, '..', source.value));
      const spellings = (importKind ?? exportKind) === 'type' ? [target, `type ${target}`] : [target];
      if (spellings.some((spelling) => entries.some((entry) => `${spelling}/`.startsWith(`${entry}/`)))) return;
      context.report({
        node: source,
        message: `${folder}/ may not import ${target}: see scripts/import-directions.mjs.`,
      });
    }

    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
