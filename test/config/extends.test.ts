import { expect, test } from 'vitest';
import { problemsOf } from '../../server/src/config/config';
import { findConfigs } from '../../server/src/config/find-configs';
import { relativePath } from '../../server/src/workspace/paths';
import { Texts } from '../../server/src/workspace/texts';
import { scratch } from '../workspace/scratch';

function configsIn(files: Record<string, object>) {
  const root = scratch(Object.fromEntries(Object.entries(files).map(([name, json]) => [name, JSON.stringify(json)])));
  const [texts, paths] = [new Texts(), Object.keys(files).map((name) => `${root}/${name}`)];
  const configOf = findConfigs(paths, texts);
  const problems = problemsOf(paths.map(configOf)).map(
    ({ at, message }) => `${relativePath(root, at.file)} ${texts.read(at.file)?.slice(at.start, at.end)}: ${message}`,
  );
  return { root, problems, configOf: (name: string) => configOf(`${root}/${name}`) };
}

test('a configuration is laid over the ones that it extends', () => {
  const { root, problems, configOf } = configsIn({
    'shared/base.json': {
      against: 'release',
      rules: { 'weak-acks': 'off', 'missing-flush': 'error' },
      assume: [{ files: '**', settings: { acks: 'all', 'enable.auto.commit': true } }],
      calls: [{ match: 'Acme.*', does: 'observes' }],
    },
    '.oncewise.json': { extends: 'shared/base.json', topics: { orders: { compacted: true } } },
    'billing/.oncewise.json': {
      extends: '../.oncewise.json',
      rules: { 'weak-acks': 'warning' },
      topics: { orders: { transactional: true } },
      assume: [{ files: 'Worker.cs', settings: { 'enable.auto.commit': false } }],
      calls: [{ match: 'Acme.Retry', does: 'runs-callback' }],
    },
  });
  const config = configOf('billing/Worker.cs');
  expect(problems).toEqual([]);
  expect(config).toMatchObject({
    file: `${root}/billing/.oncewise.json`,
    against: { ref: 'release', at: { file: `${root}/shared/base.json` } },
    rules: { 'weak-acks': 'warning', 'missing-flush': 'error' },
    topics: { orders: { compacted: true, transactional: true } },
    calls: [{ match: 'Acme.*' }, { match: 'Acme.Retry' }],
  });
  expect(config.assumedSettings(`${root}/billing/Worker.cs`)).toEqual({ acks: 'all', 'enable.auto.commit': false });
});

test('each glob is relative to the file that holds it', () => {
  const { root, configOf } = configsIn({
    '.oncewise.json': { exclude: ['billing/old', 'samples'], schemas: [{ files: 'billing/*.proto', role: 'key' }] },
    'billing/.oncewise.json': { extends: '../.oncewise.json', exclude: ['tools'] },
  });
  const config = configOf('billing/Worker.cs');
  const excluded = ['old', 'samples', 'tools'].filter((name) => config.excludes(`${root}/billing/${name}/A.cs`));
  expect(excluded).toEqual(['old', 'tools']);
  expect(config.namesSchema(`${root}/billing/id.proto`)).toBe(true);
  expect(config.schemaSettings(`${root}/billing/id.proto`)).toEqual({ role: 'key' });
});

test('a missing file is reported where it is named, and the rest applies', () => {
  const { problems, configOf } = configsIn({
    '.oncewise.json': { extends: 'gone.json', rules: { 'weak-acks': 'off' } },
  });
  expect(problems).toEqual(['.oncewise.json "gone.json": Cannot extend "gone.json": no such file or directory.']);
  expect(configOf('A.cs').rules).toEqual({ 'weak-acks': 'off' });
});

test('a cycle is named', () => {
  expect(configsIn({ '.oncewise.json': { extends: './.oncewise.json' } }).problems).toEqual([
    '.oncewise.json "./.oncewise.json": "extends" makes a cycle: .oncewise.json extends .oncewise.json.',
  ]);
  const { problems } = configsIn({
    '.oncewise.json': { extends: 'a.json' },
    'a.json': { extends: 'b.json' },
    'b.json': { extends: 'a.json' },
  });
  expect(problems).toEqual(['b.json "a.json": "extends" makes a cycle: b.json extends a.json extends b.json.']);
});

test('a fault in a shared file is reported once', () => {
  const heir = { extends: '../.oncewise.json' };
  const { problems } = configsIn({
    '.oncewise.json': { rulez: {} },
    'a/.oncewise.json': heir,
    'b/.oncewise.json': heir,
  });
  expect(problems).toEqual([expect.stringContaining('There is no key "rulez"')]);
});
