import type { Loops, Steps, Wait } from '../parts';
import { BraceDialect } from './braces';
import type { Commit, Handlers, Launch, Method, Takes, Unit, Waitable } from './dialect';
import { code, lines, paragraphs } from './text';

const RECORD = 'ConsumerRecord<String, String>';
const NEXT_OFFSET =
  'new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1)';

/** kafka-clients. */
export class Java extends BraceDialect {
  protected readonly variable = 'var';
  readonly words = {
    true: 'true',
    false: 'false',
    and: '&&',
    hasValue: 'record.value() != null',
    stopping: '!running',
    batchIsFull: 'batch.size() >= 2',
  };
  readonly runAction = 'action.run();';
  readonly seekBack = code`
    for (TopicPartition partition : records.partitions()) {
        consumer.seek(partition, records.records(partition).get(0).offset());
    }
    break;`;
  readonly buffer = {
    create: `List<${RECORD}> batch = new ArrayList<>();\nMap<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();`,
    add: `batch.add(record);\noffsets.put(${NEXT_OFFSET});`,
    clear: 'batch.clear();',
  };

  private get limit(): string {
    return `${this.timeLimit}, TimeUnit.SECONDS`;
  }

  protected catchClause({ only, variable = 'error' }: Handlers): string {
    return `catch (${only === 'timeout' ? 'TimeoutException' : 'Exception'} ${variable})`;
  }

  private lambda(body: string, parameters = '()'): string {
    return this.block(`${parameters} ->`, body);
  }

  private callable(body: string): string {
    return this.lambda(lines(body, 'return null;'));
  }

  /** For a lambda that cannot throw a checked exception. */
  private unchecked(body: string): string {
    return this.guard({ call: body, fail: 'throw new CompletionException(error);' });
  }

  private field(type: string, name: string, value: string): string {
    this.unit.fields.add(`private final ${type} ${name};`);
    this.unit.setup.add(`this.${name} = ${value};`);
    return name;
  }

  private pool(): string {
    return this.field('ExecutorService', this.names.fresh('pool'), 'Executors.newFixedThreadPool(4)');
  }

  loopBatch(body: string): string {
    return this.block(`for (${RECORD} record : batch)`, body);
  }

  raise(what: 'again' | 'wrapped' | 'new' | 'timeout'): string {
    return {
      again: 'throw error;',
      wrapped: 'throw new IllegalStateException("order not stored", error);',
      new: 'throw new IllegalStateException("order not stored");',
      timeout: 'throw new TimeoutException("the store is too slow");',
    }[what];
  }

  log(message: string): string {
    return `System.err.println("${message}");`;
  }

  backOff(): string {
    return 'Thread.sleep(100);';
  }

  method({ name, takes, body, returnsStatus, isPublic }: Method): string {
    if (takes === 'action') this.declarations.add(this.block('interface Action', 'void run() throws Exception;'));
    const parameters = {
      record: `${RECORD} record`,
      attempt: `${RECORD} record, int tries`,
      action: `${RECORD} record, Action action`,
      batch: `List<${RECORD}> batch`,
      nothing: '',
    }[takes];
    const head = `${isPublic ? 'public' : 'private'} ${returnsStatus ? 'boolean' : 'void'} ${name}`;
    return this.block(`${head}(${parameters}) throws Exception`, body);
  }

  call(name: string, takes: Takes, argument?: string): string {
    return `${name}(${takes === 'batch' ? 'batch' : 'record'}${argument ? `, ${argument}` : ''})`;
  }

  callWithAction(name: string, body: string): string {
    return `${this.call(name, 'action', this.lambda(body))};`;
  }

  write(to: 'save' | 'index' | 'dead-letter' | 'fallback'): string {
    let method = `store.${to}`;
    if (to === 'fallback') method = `${this.field('RecordStore', 'standby', 'RecordStore.open("standby")')}.save`;
    if (to === 'dead-letter')
      method = `${this.field('DeadLetterQueue', 'deadLetters', 'DeadLetterQueue.open("orders")')}.publish`;
    return `${method}(record.key(), record.value());`;
  }

  private declareHandler(): void {
    this.declarations.add(this.block('interface Handler', `void handle(${RECORD} record) throws Exception;`));
  }

  handlerClass({ name, fields, setup, methods }: Unit, hasInterface: boolean): string {
    if (hasInterface) this.declareHandler();
    const constructor = this.block(`${name}(RecordStore store)`, lines('this.store = store;', ...setup));
    const members = paragraphs(lines('private final RecordStore store;', ...fields), constructor, ...methods);
    return this.block(`class ${name}${hasInterface ? ' implements Handler' : ''}`, members);
  }

  throughField(handler: string, how: 'class' | 'interface' | 'decorator'): string {
    let value = `new ${handler}(store)`;
    if (how === 'decorator') {
      const constructor = this.block('LoggingHandler(Handler next)', 'this.next = next;');
      const body = lines(this.log('handling'), 'next.handle(record);');
      const handle = this.method({ name: 'handle', takes: 'record', body, isPublic: true });
      const members = paragraphs('private final Handler next;', constructor, handle);
      this.declarations.add(this.block('class LoggingHandler implements Handler', members));
      value = `new LoggingHandler(${value})`;
    }
    return `${this.field(how === 'class' ? handler : 'Handler', this.names.fresh('handler'), value)}.handle(record);`;
  }

  throughMap(orders: string, refunds: string): string {
    const value = `Map.of("refund", new ${refunds}(store), "order", new ${orders}(store))`;
    return `${this.field('Map<String, Handler>', this.names.fresh('handlers'), value)}.get(record.key()).handle(record);`;
  }

  throughCallback(method: string, hasMiddleware: boolean): string {
    this.declareHandler();
    let value = `this::${method}`;
    if (hasMiddleware) {
      const wrapper = this.names.fresh('withLogging');
      const logged = this.lambda(lines(this.log('handling'), 'next.handle(record);'), 'record');
      this.unit.methods.push(this.block(`private static Handler ${wrapper}(Handler next)`, `return ${logged};`));
      value = `${wrapper}(${value})`;
    }
    return `${this.field('Handler', this.names.fresh('onRecord'), value)}.handle(record);`;
  }

  launch(by: Launch, body: string): string {
    if (by === 'thread') return `new Thread(${this.lambda(body)}).start();`;
    return `${by === 'task' ? 'CompletableFuture.runAsync' : `${this.pool()}.execute`}(${this.lambda(body)});`;
  }

  private result(future: string, join = 'get'): Waitable {
    return { join: `${future}.${join}();`, throwing: `${future}.get(${this.limit});` };
  }

  start(by: Steps['start']['by'], body: string, isKept: boolean) {
    const name = this.names.fresh(by === 'thread' ? 'thread' : 'task');
    if (by === 'thread') {
      const timed = `${name}.join(${this.timeLimit * 1000});`;
      return {
        code: `Thread ${name} = new Thread(${this.lambda(this.unchecked(body))});\n${name}.start();`,
        join: `${name}.join();`,
        testing: { ignored: timed, before: timed, expired: `${name}.isAlive()` },
      };
    }
    const keep = (type: string) => (isKept ? `${type} ${name} = ` : '');
    if (by === 'pool')
      return { code: `${keep('Future<?>')}${this.pool()}.submit(${this.callable(body)});`, ...this.result(name) };
    let task = `CompletableFuture.runAsync(${this.lambda(this.unchecked(body))})`;
    if (by === 'call') {
      const method = this.names.fresh('storeAsync');
      this.unit.methods.unshift(
        this.block(`private CompletableFuture<Void> ${method}(${RECORD} record)`, `return ${task};`),
      );
      task = `${method}(record)`;
    }
    return { code: `${keep('CompletableFuture<Void>')}${task};`, ...this.result(name, 'join') };
  }

  future(name: string) {
    return {
      create: `CompletableFuture<Void> ${name} = new CompletableFuture<>();`,
      set: `${name}.complete(null);`,
      fail: `${name}.completeExceptionally(error);`,
      ...this.result(name),
    };
  }

  private tested(join: string, timed: string): Waitable {
    return { join, testing: { ignored: `${timed};`, expired: `!${timed}` } };
  }

  event(name: string, count = '1') {
    return {
      create: `CountDownLatch ${name} = new CountDownLatch(${count});`,
      set: `${name}.countDown();`,
      ...this.tested(`${name}.await();`, `${name}.await(${this.limit})`),
    };
  }

  enqueue(future: string, body: string): string {
    this.declarations.add(`record Job(${RECORD} message, CompletableFuture<Void> done) {}`);
    const jobs = this.field('BlockingQueue<Job>', this.names.fresh('jobs'), 'new LinkedBlockingQueue<>()');
    const take = `Job job = ${jobs}.take();\nvar record = job.message();\nvar ${future} = job.done();`;
    const worker = this.define('runJobs', 'nothing', this.loopWhile('true', lines(take, body)));
    this.unit.setup.add(`Executors.newSingleThreadExecutor().submit(${this.callable(`${worker}();`)});`);
    return `${jobs}.put(new Job(record, ${future}));`;
  }

  errors(name: string) {
    return {
      create: `Queue<Exception> ${name} = new ConcurrentLinkedQueue<>();`,
      add: `${name}.add(error);`,
      check: this.when(`!${name}.isEmpty()`, `throw ${name}.peek();`),
    };
  }

  latch(isForFirst: boolean) {
    return this.event('finished', isForFirst ? '1' : 'batch.size()');
  }

  semaphore(isForFirst: boolean) {
    return {
      create: 'Semaphore slots = new Semaphore(4);',
      acquire: 'slots.acquire();',
      set: 'slots.release();',
      ...this.tested(`slots.acquire(${isForFirst ? '' : '4'});`, `slots.tryAcquire(4, ${this.limit})`),
    };
  }

  startAll(body: string, { wait, errors }: Loops['fan-out']) {
    const task = `CompletableFuture.runAsync(${this.lambda(this.unchecked(body))}, ${this.pool()})`;
    const all = `CompletableFuture.${wait === 'first' ? 'anyOf' : 'allOf'}(tasks.toArray(new CompletableFuture[0]))`;
    return {
      code: lines('List<CompletableFuture<Void>> tasks = new ArrayList<>();', this.loopBatch(`tasks.add(${task});`)),
      ...this.result(errors === 'checked' ? all : `${all}.exceptionally(failure -> null)`, 'join'),
    };
  }

  inParallel(body: string, errors: Loops['fan-out']['errors']): string {
    const results = `${this.pool()}.invokeAll(tasks)`;
    return lines(
      'List<Callable<Void>> tasks = new ArrayList<>();',
      this.loopBatch(`tasks.add(${this.callable(body)});`),
      errors === 'checked' ? this.block(`for (Future<Void> result : ${results})`, 'result.get();') : `${results};`,
    );
  }

  queueAll(body: string, wait: Wait) {
    const terminated = (limit: string) => `workers.awaitTermination(${limit})`;
    return {
      code: lines(
        'ExecutorService workers = Executors.newFixedThreadPool(2);',
        this.loopBatch(`workers.execute(${this.lambda(body)});`),
        'workers.shutdown();',
      ),
      // `isShutdown` is true as soon as no more work is accepted.
      ...this.tested(
        wait === 'first'
          ? this.loopWhile('!workers.isShutdown()', this.backOff())
          : this.loopWhile(`!${terminated('1, TimeUnit.HOURS')}`, this.log('still running')),
        terminated(this.limit),
      ),
    };
  }

  private poll(body: string): string {
    return this.loopWhile(
      'running',
      lines('ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));', body),
    );
  }

  private loopRecords(body: string): string {
    return this.block(`for (${RECORD} record : records)`, body);
  }

  pollRecords(body: string): string {
    return this.poll(this.loopRecords(body));
  }

  pollBatches(body: string): string {
    return this.poll(
      lines(
        'if (records.isEmpty()) continue;',
        `List<${RECORD}> batch = new ArrayList<>();`,
        this.loopRecords('batch.add(record);'),
        body,
      ),
    );
  }

  commitRecord(commit: Commit): string {
    if (commit === 'auto') return '';
    return commit === 'background'
      ? `consumer.commitAsync(Map.of(${NEXT_OFFSET}), null);`
      : `consumer.commitSync(Map.of(${NEXT_OFFSET}));`;
  }

  commitAll(): string {
    // A buffer can fill in the middle of a poll's records, all of which a bare commit would cover.
    return `consumer.commitSync(${this.program.loop.part === 'buffer' ? 'offsets' : ''});`;
  }

  leave(): string {
    return 'return;';
  }

  /** Only the polling thread may use the consumer, so workers report back to it. */
  pollIntoQueue(workers: number, beforeQueueing: string, body: (commit: string) => string): string {
    this.field(`BlockingQueue<${RECORD}>`, 'inbox', 'new LinkedBlockingQueue<>()');
    this.field(`Queue<${RECORD}>`, 'handled', 'new ConcurrentLinkedQueue<>()');
    const worker = this.define(
      'work',
      'nothing',
      this.loopWhile('true', lines('var record = inbox.take();', body('handled.add(record);'))),
    );
    const start = `${this.pool()}.submit(${this.callable(`${worker}();`)});`;
    const commit = this.loopWhile(
      '!handled.isEmpty()',
      lines('var record = handled.remove();', this.commitRecord('after')),
    );
    return lines(
      workers === 1 ? start : this.block(`for (int index = 0; index < ${workers}; index++)`, start),
      this.poll(lines(this.loopRecords(lines(beforeQueueing, 'inbox.put(record);')), commit)),
    );
  }

  file({ loop, commit, afterLoop, onExit }: Parameters<BraceDialect['file']>[0]): string {
    const run = code`
      Properties props = new Properties();
      props.put("bootstrap.servers", "localhost:9092");
      props.put("group.id", "orders-writer");
      props.put("auto.offset.reset", "earliest");
      props.put("enable.auto.commit", "${String(commit === 'auto')}");
      props.put("key.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
      props.put("value.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
      try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props)) {
          consumer.subscribe(List.of("orders"));
          ${onExit ? this.guard({ call: loop, always: onExit }) : lines(loop, afterLoop)}
      }`;
    const main = code`
      public static void main(String[] args) throws Exception {
          OrdersWorker worker = new OrdersWorker(RecordStore.open("orders"));
          Runtime.getRuntime().addShutdownHook(new Thread(() -> worker.running = false));
          worker.run();
      }`;
    this.unit.fields.add('private volatile boolean running = true;');
    this.unit.methods.unshift(main, this.method({ name: 'run', takes: 'nothing', body: run }));
    return code`
      package com.acme.orders;

      import com.acme.storage.DeadLetterQueue;
      import com.acme.storage.RecordStore;
      import java.time.Duration;
      import java.util.*;
      import java.util.concurrent.*;
      import org.apache.kafka.clients.consumer.*;
      import org.apache.kafka.common.TopicPartition;

      public ${paragraphs(this.handlerClass(this.unit, false), ...this.declarations)}`;
  }
}
