import type { Files } from '../support/analyse';
import type { Subject } from './csharp';

/** The releases that are run: a current one, and the last that swallows an event's failure. */
export const nestVersions = { current: '11.1.0', old: '8.4.7' };

export interface NestSubject extends Pick<Subject, 'name' | 'rule' | 'symptom'> {
  readonly files: Files;
  readonly version: string;
}

interface Parts extends Pick<Subject, 'rule' | 'symptom'> {
  /** Classes, and the decorator that puts one around the handler. */
  readonly around?: readonly [declaration: string, decorator: string];
  readonly run?: string;
  readonly version?: string;
}

function subject(name: string, body: string, parts: Parts = {}): NestSubject {
  const { around: [declaration, decorator] = ['', ''], run = '', version = nestVersions.current } = parts;
  const program = `import { Catch, Controller, Module, UseFilters, UseInterceptors } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientKafka, Ctx, EventPattern, KafkaContext, Transport } from '@nestjs/microservices';
import { work } from 'given';
import { catchError, of } from 'rxjs';

${declaration}

@Controller()
class Orders {
  ${decorator}
  @EventPattern('orders')
  async onOrder(@Ctx() context: KafkaContext) {
    const message = context.getMessage();
    ${body}
  }
}

@Module({ controllers: [Orders] })
class AppModule {}

export async function main() {
  const app = await NestFactory.createMicroservice(AppModule, {
    transport: Transport.KAFKA,
    options: { consumer: { groupId: 'billing' }, subscribe: { fromBeginning: true }, ${run} },
  });
  await app.listen();
}
`;
  const manifest = JSON.stringify({ dependencies: { '@nestjs/microservices': version } }, undefined, 2);
  return { name: `NestJS: ${name}`, ...parts, version, files: { 'example.ts': program, 'package.json': manifest } };
}

const work = 'await work(message);';
const skips = { rule: 'failure-skips-record', symptom: 'loses records' } as const;
const byHand = { run: 'run: { autoCommit: false }', symptom: 'repeats records after a clean stop' } as const;
const filter = (modifier: string) =>
  [
    `@Catch()\nclass Errors { ${modifier}catch(error) { console.error(error.message); } }`,
    '@UseFilters(Errors)',
  ] as const;
const swallowing = [
  'class Quiet { intercept(_, next) { return next.handle().pipe(catchError(() => of(null))); } }',
  '@UseInterceptors(Quiet)',
] as const;
const client = ['const client: ClientKafka = new ClientKafka({ producerOnlyMode: true });', ''] as const;
const emit = "client.emit('invoices', { key: message.key, value: message.value })";
const unconfirmed = { around: client, rule: 'output-not-confirmed', symptom: 'loses records' } as const;
const position = '{ topic: context.getTopic(), partition: context.getPartition(), offset: message.offset }';

export const nestSubjects: readonly NestSubject[] = [
  subject('awaited work', work),
  subject('no await', 'void work(message);', { rule: 'unawaited-handler', symptom: 'loses records' }),
  subject('catch and log', `try {\n${work}\n} catch (error) {\nconsole.error(error.message);\n}`, skips),
  subject('a filter that logs', work, { around: filter('') }),
  subject('an async filter that logs', work, { ...skips, around: filter('async ') }),
  subject('catchError in an interceptor', work, { ...skips, around: swallowing }),
  subject('own offset', `${work}\nawait context.getConsumer().commitOffsets([${position}]);`, {
    ...byHand,
    rule: 'commit-off-by-one',
  }),
  subject('no commit', work, { ...byHand, rule: 'offset-never-committed' }),
  subject('emit, dropped', `${emit};`, unconfirmed),
  subject('emit, only awaited', `await ${emit};`, unconfirmed),
  subject('emit, returned', `return ${emit};`, { around: client }),
  subject('awaited work on version 8', work, { ...skips, version: nestVersions.old }),
];
