import { readFileSync } from 'node:fs';
import type { Files } from '../support/analyse';
import { go } from './go';
import { java } from './java';
import { kotlin } from './kotlin';
import { python } from './python';
import { typescript } from './typescript';

/** What it takes to test a language's lesson examples and snippets. */
export interface Language {
  /** As written on a code fence, and as the snippet file is named. */
  readonly id: string;
  /** Makes a whole program of an example or a snippet. */
  wrap(body: string): Files;
  /** Declarations that every wrapped program relies on. */
  readonly given: Files;
}

const csharpUsings = [
  'System.Data.Common',
  'System.Text.Json',
  'System.Threading.Channels',
  'Avro.Generic',
  'Confluent.Kafka',
  'Confluent.Kafka.SyncOverAsync',
  'Confluent.SchemaRegistry',
  'Confluent.SchemaRegistry.Serdes',
  'Dapper',
  'Given',
];

export const wrapCSharp = (body: string, namespace: string): Files => ({
  'Example.cs': `${csharpUsings.map((name) => `using ${name};`).join('\n')}

namespace ${namespace};

public class Example(
    IHandler handler, Order order, string instance, string payload, GenericRecord avroRecord,
    DbDataSource database, HttpClient http, ISchemaRegistryClient registry, ILogger logger)
{
    public async Task RunAsync(CancellationToken token)
    {
${body.trimEnd().replace(/^(?=.)/gm, '        ')}
    }
}
`,
});

export const csharp: Language = {
  id: 'csharp',
  wrap: (body) => wrapCSharp(body, 'Lesson'),
  given: { 'Given.cs': readFileSync(new URL('../dotnet/harness/Given.cs', import.meta.url), 'utf8') },
};

export const languages: readonly Language[] = [csharp, java];

/** The other languages' snippets bring their own clients, so they are wrapped in another way than these examples. */
export const lessonLanguages: readonly Language[] = [...languages, kotlin, python, go, typescript];
