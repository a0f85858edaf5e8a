import { losingWorker } from '../cli/samples';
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
