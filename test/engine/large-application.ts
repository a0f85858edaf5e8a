import { losingWorker, project, safeWorker, unawaitedCall } from '../cli/samples';
import type { Files } from '../support/analyse';

const consumer = (name: string) =>
  losingWorker.replace(
    'class Worker(IConfiguration configuration, Database database)',
    `class ${name}(IStore database)`,
  );

/** Enough consumers, each with a finding and its fix, to make any C# application a large one. */
export const otherConsumers: Files = Object.fromEntries(
  Array.from({ length: 60 }, (_, index) => [`Other${index}.cs`, consumer(`Other${index}`)]),
);

export const large = (files: Files): Record<string, string> => ({ 'App.csproj': project, ...otherConsumers, ...files });

export const flags = (waits: boolean) => `class Flags { public const bool Waits = ${waits}; }`;

/** Its verdict hangs on a constant in a file that none of its findings or settings points to. */
export const switched = {
  'Worker.cs': safeWorker.replace(
    `await ${unawaitedCall};`,
    `var task = ${unawaitedCall}; if (Flags.Waits) await task;`,
  ),
  'Flags.cs': flags(true),
};
