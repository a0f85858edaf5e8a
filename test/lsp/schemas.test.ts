import { expect, test } from 'vitest';
import * as lsp from 'vscode-languageserver/node';
import { schemaMenuRequest, trustGrantedNotification, type SchemaMenu } from '../../server/src/lsp/protocol';
import { commit, gitRepository } from '../schemas/git-repository';
import { event, field } from '../schemas/judged';
import { Editor } from './editor';

const order = 'order.avsc';
const before = event(field('total', 'long'), field('ship_to', 'geo.Address'));
const renamed = before.replace('"total"', '"total_amount", "default": 0');

async function editing(text: string, options?: object) {
  const folder = gitRepository({
    [order]: before,
    'address.avsc': '{"type": "record", "name": "geo.Address", "fields": []}',
  });
  const editor = await Editor.start(folder, options);
  await editor.open(order, text);
  return { folder, editor, textDocument: { uri: editor.uriOf(order) } };
}

test('an unsaved rename is explained, and fixed by the alias', async () => {
  const { editor } = await editing(renamed);
  const [warning] = await editor.faults(order);
  expect(warning).toMatchObject({
    code: 'rename-with-default',
    message: expect.stringContaining('read as 0') as string,
  });
  expect(await editor.lenses(order)).toEqual(['Accepted under BACKWARD · deploy consumers first · against main']);
  expect(await editor.hover(order, 'total_amount')).toMatch(
    /new\*\* consumer.*gets the default[^]*old\*\* consumer.*fails/,
  );
  expect((await editor.hover(order, 'OrderPlaced'))?.match(/accepted|refused/g)).toHaveLength(7);

  await editor.apply(warning && (await editor.quickFixes(order, warning.range))[0]);
  expect(editor.textOf(order)).toContain('"aliases": ["total"]');
  expect(await editor.faults(order)).toEqual([]);
});

test('a commit refreshes the verdict, with no word from the editor', async () => {
  const { folder, editor } = await editing(renamed);
  expect(await editor.faults(order)).toHaveLength(1);
  commit(folder, { [order]: renamed });
  await expect.poll(() => editor.lastPublished(order), { timeout: 30_000 }).toEqual([]);
});

test('an untrusted workspace is not compared until it is trusted', async () => {
  const { editor } = await editing(renamed, { isUntrusted: true });
  expect(await editor.lenses(order)).toEqual(['Compatibility not checked · git is not run in an untrusted workspace']);
  await editor.connection.sendNotification(trustGrantedNotification);
  expect(await editor.faults(order)).toHaveLength(1);
});

test('completes, navigates and outlines', async () => {
  const { editor, textDocument } = await editing(
    '{"type": "record", "name": "A", "fields": [{"name": "to",\n"type": "geo.Address"}]}',
  );
  const params = { textDocument, position: { line: 1, character: 11 } };
  const { connection } = editor;
  expect(await connection.sendRequest(lsp.CompletionRequest.type, params)).toContainEqual(
    expect.objectContaining({ label: 'geo.Address' }),
  );
  expect(await connection.sendRequest(lsp.DefinitionRequest.type, params)).toMatchObject({
    uri: editor.uriOf('address.avsc'),
  });
  expect(await connection.sendRequest(lsp.DocumentSymbolRequest.type, params)).toMatchObject([
    { name: 'A', children: [{ name: 'to' }] },
  ]);
});

test("the lens's menu has the baseline, and the change for each choice", async () => {
  const { editor, textDocument } = await editing(renamed);
  const menu = await editor.connection.sendRequest<SchemaMenu>(schemaMenuRequest, textDocument);
  expect(menu).toMatchObject({ baseline: { label: 'main', text: before }, configUri: editor.uriOf('.oncewise.json') });
  const choice = menu.modes.find(({ label }) => label === 'FULL');
  expect(choice?.change).toEqual({ kind: 'schema', path: order, settings: { compatibility: 'FULL' } });
});

test('a Protobuf number that returns is fixed while typing', async () => {
  const file = 'orders-value.proto';
  const proto = (fields: string) => `syntax = "proto3";\nmessage Order {\n  string id = 1;\n${fields}}\n`;
  const editor = await Editor.start(gitRepository({ [file]: proto('  string coupon = 2;\n') }, { [file]: proto('') }));
  await editor.open(file, proto('  string email = 2;\n'));
  expect(await editor.lenses(file)).toEqual(['Accepted under BACKWARD · deploy in any order · against main']);
  const [error] = await editor.faults(file);
  expect(error?.code).toBe('field-number-reused');
  await editor.apply(error && (await editor.quickFixes(file, error.range))[0]);
  expect(editor.textOf(file)).toBe(proto('  string email = 3;\n  reserved 2;\n  reserved "coupon";\n'));
  expect(await editor.faults(file)).toEqual([]);
});

test('the hover on a property that an open object cannot gain says why', async () => {
  const file = 'orders-value.json';
  const json = (more: string) => `{"type": "object", "properties": {"id": {"type": "string"}${more}}}`;
  const editor = await Editor.start(gitRepository({ [file]: json('') }));
  await editor.open(file, json(', "note": {"type": "string"}'));
  expect(await editor.hover(file, 'note')).toMatch(/is open, so an old record may already hold[^]*under NONE/);
});

test('each event of an IDL file has a lens, and a gRPC service has none', async () => {
  const idl = (field: string) => `namespace shop;\nrecord Placed { string id; }\nrecord Paid { string id; ${field} }\n`;
  const editor = await Editor.start(gitRepository({ 'shop.avdl': idl(''), 'pricing.proto': '' }));
  await editor.open('shop.avdl', idl('int sum;'));
  await editor.open('pricing.proto', 'service Pricing {');
  expect(await editor.lenses('shop.avdl')).toEqual([
    'Unchanged from version 1 · BACKWARD · against main',
    'Refused under BACKWARD · against main',
  ]);
  expect([await editor.lenses('pricing.proto'), await editor.faults('pricing.proto')]).toEqual([[], []]);
});
