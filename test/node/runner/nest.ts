import { createRequire } from 'node:module';
import path from 'node:path';
import type { Run } from './run';
import { watchedKafka } from './watched-kafka';

/** The parts of Nest that the runner touches. It is installed apart, so its own types are not at hand. */
interface MakesClient {
  readonly options: { createClient(): unknown };
  createClient(): unknown;
}
interface Microservices {
  readonly ClientKafka: new (options: object) => object;
  readonly ServerKafka: { readonly prototype: MakesClient };
}
interface Core {
  readonly NestFactory: { createMicroservice(module: unknown, options: object): Promise<unknown> };
}

/** The real packages from a folder, changed only so that their KafkaJS client is the run's own. */
export function nestPackages(folder: string, run: Run): Record<string, unknown> {
  const load = createRequire(path.join(folder, 'package.json'));
  load('reflect-metadata');
  const [core, microservices] = [load('@nestjs/core') as Core, load('@nestjs/microservices') as Microservices];
  const createClient = () => new (watchedKafka(run))();
  microservices.ServerKafka.prototype.createClient = function (this: MakesClient) {
    return this.options.createClient();
  };
  class ClientKafka extends microservices.ClientKafka {
    createClient = createClient;
  }
  const createMicroservice = (module: unknown, given: { options: object }) =>
    core.NestFactory.createMicroservice(module, {
      ...given,
      logger: false,
      options: { ...given.options, createClient },
    });
  return {
    '@nestjs/common': load('@nestjs/common') as unknown,
    '@nestjs/core': { NestFactory: { createMicroservice } },
    '@nestjs/microservices': { ...microservices, ClientKafka },
    rxjs: load('rxjs') as unknown,
  };
}
