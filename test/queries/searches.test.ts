import { expect, test } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { locateWasm, noOptions, pathOf, sourcesOf } from '../support/analyse';

const project = '<Project Sdk="Microsoft.NET.Sdk.Worker" />';

const producer = (id: string) => `using Confluent.Kafka;
var config = new ProducerConfig { TransactionalId = ${id} };
using var producer = new ProducerBuilder<string, string>(config).Build();
producer.InitTransactions(TimeSpan.FromSeconds(5));
producer.BeginTransaction();
producer.Produce("invoices", new Message<string, string> { Value = "x" });
producer.CommitTransaction();
`;

test.each([
  ['code', 'b/B.cs', producer('"billing"')],
  ['settings', 'b/appsettings.json', '{ "Id": "billing" }'],
])('another service is asked once its %s can spell the name', async (_, edited, text) => {
  const files: Record<string, string> = {
    ...{ 'a/A.csproj': project, 'a/A.cs': producer('"billing"'), 'b/B.csproj': project },
    'b/B.cs': producer('new ConfigurationBuilder().AddJsonFile("appsettings.json").Build()["Id"]'),
    'b/appsettings.json': '{ "Id": "other" }',
  };
  const analyser = new CodeAnalyser(sourcesOf(files), locateWasm);
  const findingsBy = async (each: CodeAnalyser) =>
    (await each.analyse([pathOf('a/A.cs')], { ...noOptions, isForEditor: true })).findings;
  const before = await findingsBy(analyser);
  files[edited] = text;
  const fresh = await findingsBy(new CodeAnalyser(sourcesOf(files), locateWasm));
  expect(fresh).not.toEqual(before);
  expect(await findingsBy(analyser)).toEqual(fresh);
});
