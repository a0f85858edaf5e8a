import type { Loops, Steps, Wait } from '../parts';
import { BraceDialect } from './braces';
import type { Commit, Handlers, Launch, Method, Takes, Unit, Waitable } from './dialect';
import { code, lines, paragraphs } from './text';

const WITH_TIMEOUT = code`
  function withTimeout(promise, ms) {
      let timer;
      const timeout = new Promise((_, reject) => {
          timer = setTimeout(() => reject(new TimeoutError()), ms);
      });
      return Promise.race([promise, timeout]).finally(() => clearTimeout(timer));
  }

  class TimeoutError extends Error {}`;

const SEMAPHORE = code`
  class Semaphore {
      constructor(permits) {
          this.permits = permits;
          this.waiters = [];
      }

      async acquire() {
          if (this.permits > 0) this.permits--;
          else await new Promise((resolve) => this.waiters.push(resolve));
      }

      release() {
          const next = this.waiters.shift();
          if (next) next();
          else this.permits++;
      }
  }`;

/** KafkaJS. */
export class JavaScript extends BraceDialect {
  protected readonly variable = 'let';
  readonly words = {
    true: 'true',
    false: 'false',
    and: '&&',
    hasValue: 'record.value !== null',
    stopping: '!isRunning()',
    batchIsFull: 'batch.length >= 2',
  };
  readonly runAction = 'await action();';
  readonly seekBack = 'consumer.seek({ topic, partition, offset: record.offset });\nthrow error;';
  readonly buffer = { create: 'const batch = [];', add: 'batch.push(record);', clear: 'batch.length = 0;' };

  protected catchClause({ variable = 'error' }: Handlers): string {
    return `catch (${variable})`;
  }

  override guard(handlers: Handlers): string {
    const narrow = handlers.only === 'timeout' && 'if (!(error instanceof TimeoutError)) throw error;';
    return super.guard({ ...handlers, fail: lines(narrow, handlers.fail) });
  }

  private lambda(body: string, parameters = ''): string {
    return this.block(`async (${parameters}) =>`, body);
  }

  private field(name: string, value: string): string {
    this.unit.setup.add(`this.${name} = ${value};`);
    return `this.${name}`;
  }

  private get batch(): string {
    return this.program.loop.part === 'buffer' ? 'batch' : 'batch.messages';
  }

  loopBatch(body: string): string {
    return this.block(`for (const record of ${this.batch})`, body);
  }

  raise(what: 'again' | 'wrapped' | 'new' | 'timeout'): string {
    return {
      again: 'throw error;',
      wrapped: "throw new Error('order not stored', { cause: error });",
      new: "throw new Error('order not stored');",
      timeout: "throw new Error('the store is too slow');",
    }[what];
  }

  log(message: string): string {
    return `console.error('${message}');`;
  }

  private sleep(ms: number, value = ''): string {
    this.declarations.add(
      'const sleep = (ms, value) => new Promise((resolve) => setTimeout(() => resolve(value), ms));',
    );
    return `sleep(${ms}${value && `, '${value}'`})`;
  }

  backOff(): string {
    return `await ${this.sleep(100)};`;
  }

  method({ name, takes, body }: Method): string {
    const parameters = {
      record: 'record',
      attempt: 'record, tries',
      action: 'record, action',
      batch: 'batch',
      nothing: '',
    };
    return this.block(`async ${name}(${parameters[takes]})`, body);
  }

  call(name: string, takes: Takes, argument?: string): string {
    return `await this.${name}(${takes === 'batch' ? 'batch' : 'record'}${argument ? `, ${argument}` : ''})`;
  }

  callWithAction(name: string, body: string): string {
    return `${this.call(name, 'action', this.lambda(body))};`;
  }

  write(to: 'save' | 'index' | 'dead-letter' | 'fallback'): string {
    let method = `this.store.${to}`;
    if (to === 'fallback') method = `${this.field('standby', "openStore('standby')")}.save`;
    if (to === 'dead-letter') method = `${this.field('deadLetters', "openDeadLetters('orders')")}.publish`;
    return `await ${method}(record.key, record.value);`;
  }

  handlerClass({ name, setup, methods }: Unit): string {
    const constructor = this.block('constructor(store)', lines('this.store = store;', ...setup));
    return this.block(`class ${name}`, paragraphs(constructor, ...methods));
  }

  throughField(handler: string, how: 'class' | 'interface' | 'decorator'): string {
    let value = `new ${handler}(store)`;
    if (how === 'decorator') {
      const constructor = this.block('constructor(next)', 'this.next = next;');
      const handle = this.block('handle(record)', lines(this.log('handling'), 'return this.next.handle(record);'));
      this.declarations.add(this.block('class LoggingHandler', paragraphs(constructor, handle)));
      value = `new LoggingHandler(${value})`;
    }
    return `await ${this.field(this.names.fresh('handler'), value)}.handle(record);`;
  }

  throughMap(orders: string, refunds: string): string {
    const value = `new Map([['refund', new ${refunds}(store)], ['order', new ${orders}(store)]])`;
    return `await ${this.field(this.names.fresh('handlers'), value)}.get(record.key.toString()).handle(record);`;
  }

  throughCallback(method: string, hasMiddleware: boolean): string {
    let value = `this.${method}.bind(this)`;
    if (hasMiddleware) {
      const logged = this.lambda(lines(this.log('handling'), 'await next(record);'), 'record');
      this.declarations.add(`const withLogging = (next) => ${logged};`);
      value = `[withLogging].reduceRight((next, middleware) => middleware(next), ${value})`;
    }
    return `await ${this.field(this.names.fresh('onRecord'), value)}(record);`;
  }

  launch(by: Launch, body: string): string {
    const lambda = this.lambda(body);
    return { task: `void (${lambda})();`, pool: `setImmediate(${lambda});`, thread: `setTimeout(${lambda}, 0);` }[by];
  }

  private promise(promise: string, join = `await ${promise};`): Waitable {
    const limit = this.timeLimit * 1000;
    const race = () => `await Promise.race([${promise}, ${this.sleep(limit, 'late')}])`;
    const declare = () => this.declarations.add(WITH_TIMEOUT);
    // The getters declare a helper only in programs that use it.
    return {
      join,
      get throwing() {
        declare();
        return `await withTimeout(${promise}, ${limit});`;
      },
      get testing() {
        return { ignored: `${race()};`, expired: `(${race()}) === 'late'` };
      },
    };
  }

  start(by: Steps['start']['by'], body: string, isKept: boolean) {
    const name = this.names.fresh('task');
    const call = () => `this.${this.define('persist', 'record', body)}(record)`;
    const task = {
      task: () => `(${this.lambda(body)})()`,
      pool: () => `Promise.resolve().then(${this.lambda(body)})`,
      call,
      // The nearest thing to a thread, whose failure nobody sees.
      thread: () => `${call()}.catch((error) => console.error(error))`,
    }[by]();
    return Object.assign(this.promise(name), { code: isKept ? `const ${name} = ${task};` : `void ${task};` });
  }

  future(name: string) {
    return Object.assign(this.promise(`${name}.promise`), {
      create: `const ${name} = Promise.withResolvers();`,
      set: `${name}.resolve();`,
      fail: `${name}.reject(error);`,
    });
  }

  event(name: string) {
    const set = this.names.fresh('notify');
    const create = `let ${set};\nconst ${name} = new Promise((resolve) => {\n    ${set} = resolve;\n});`;
    return Object.assign(this.promise(name), { create, set: `${set}();` });
  }

  enqueue(future: string, body: string): string {
    const bus = this.field(this.names.fresh('bus'), 'new EventEmitter()');
    this.unit.setup.add(`${bus}.on('order', ${this.lambda(body, `record, ${future}`)});`);
    return `${bus}.emit('order', record, ${future});`;
  }

  errors(name: string) {
    return {
      create: `const ${name} = [];`,
      add: `${name}.push(error);`,
      check: `if (${name}.length > 0) throw ${name}[0];`,
    };
  }

  latch(isForFirst: boolean) {
    const finished = this.future('finished');
    if (isForFirst) return finished;
    return Object.assign(finished, {
      create: lines('let pending = batch.messages.length;', finished.create),
      set: `if (--pending === 0) ${finished.set}`,
    });
  }

  semaphore(isForFirst: boolean) {
    this.declarations.add(SEMAPHORE);
    const acquire = 'await slots.acquire();';
    const join = isForFirst ? acquire : `for (let slot = 0; slot < 4; slot++) ${acquire}`;
    const drained = this.promise('Promise.all(Array.from({ length: 4 }, () => slots.acquire()))', join);
    return Object.assign(drained, { create: 'const slots = new Semaphore(4);', acquire, set: 'slots.release();' });
  }

  startAll(body: string, { wait, errors }: Loops['fan-out']) {
    const combinator = wait === 'first' ? 'race' : errors === 'checked' ? 'all' : 'allSettled';
    const code = `const tasks = batch.messages.map(${this.lambda(body, 'record')});`;
    return Object.assign(this.promise(`Promise.${combinator}(tasks)`), { code });
  }

  inParallel(body: string, errors: Loops['fan-out']['errors']): string {
    return code`
      const results = await Promise.allSettled(batch.messages.map(${this.lambda(body, 'record')}));
      const failed = results.find((result) => result.status === 'rejected');
      if (failed) ${errors === 'checked' ? 'throw failed.reason;' : this.log('not stored')}`;
  }

  queueAll(body: string, wait: Wait) {
    const worker = this.lambda(this.loopWhile('queue.length > 0', lines('const record = queue.shift();', body)));
    const code = `const queue = [...batch.messages];\nconst workers = Array.from({ length: 2 }, ${worker});`;
    return Object.assign(this.promise(`Promise.${wait === 'first' ? 'race' : 'all'}(workers)`), { code });
  }

  private run(options: string, callback: string, parameters: string, body: string): string {
    return code`
      await consumer.run({
          ${options}
          ${callback}: ${this.lambda(body, `{ ${parameters} }`)},
      });`;
  }

  pollRecords(body: string, commit: Commit): string {
    const options = commit === 'background' ? '' : 'autoCommit: false,';
    return this.run(options, 'eachMessage', 'topic, partition, message: record', body);
  }

  pollBatches(body: string): string {
    return this.run(
      'eachBatchAutoResolve: false,',
      'eachBatch',
      'batch, resolveOffset, commitOffsetsIfNecessary, isRunning',
      body,
    );
  }

  commitRecord(commit: Commit): string {
    if (commit === 'background') return '';
    return 'await consumer.commitOffsets([{ topic, partition, offset: (Number(record.offset) + 1).toString() }]);';
  }

  commitAll(): string {
    if (this.program.loop.part === 'buffer') return this.commitRecord('after');
    return 'resolveOffset(batch.lastOffset());\nawait commitOffsetsIfNecessary();';
  }

  leave(cause: 'failure' | 'stop'): string {
    return cause === 'failure' ? 'throw error;' : 'return;';
  }

  pollIntoQueue(workers: number, beforeQueueing: string, body: (commit: string) => string): string {
    const take = 'const { topic, partition, record } = queue.shift();';
    const drain = lines(
      'active++;',
      this.loopWhile('queue.length > 0', lines(take, body(this.commitRecord('after')))),
      'active--;',
    );
    const push = `queue.push({ topic, partition, record });\nif (active < ${workers}) void drain();`;
    return lines(
      'const queue = [];\nlet active = 0;',
      `const drain = ${this.lambda(drain)};`,
      this.pollRecords(lines(beforeQueueing, push), 'after'),
    );
  }

  /** KafkaJS runs the loop, so no code comes after it. */
  file({ loop }: Parameters<BraceDialect['file']>[0]): string {
    const body = code`
      const kafka = new Kafka({ clientId: 'orders', brokers: ['localhost:9092'] });
      const consumer = kafka.consumer({ groupId: 'orders-writer' });
      process.once('SIGTERM', () => consumer.disconnect());
      await consumer.connect();
      await consumer.subscribe({ topic: 'orders', fromBeginning: true });
      ${loop}`;
    this.unit.methods.unshift(this.method({ name: 'run', takes: 'nothing', body }));
    const classes = paragraphs(this.handlerClass(this.unit), ...this.declarations);
    return code`
      ${classes.includes('EventEmitter') ? "const { EventEmitter } = require('node:events');" : ''}
      const { openDeadLetters, openStore } = require('@acme/storage');
      const { Kafka } = require('kafkajs');

      ${classes}

      new OrdersWorker(openStore('orders')).run().catch((error) => {
          console.error(error);
          process.exit(1);
      });`;
  }
}
