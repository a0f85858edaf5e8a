import type { Loops, Steps, Wait } from '../parts';
import {
  Dialect,
  type Commit,
  type Handlers,
  type Launch,
  type Method,
  type Takes,
  type Unit,
  type Waitable,
} from './dialect';
import { code, lines, paragraphs } from './text';

const snakeCase = (name: string) => name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const block = (head: string, body: string) => code`
  ${head}:
      ${body}`;

/** confluent-kafka, with threads. */
export class Python extends Dialect {
  readonly words = {
    true: 'True',
    false: 'False',
    and: 'and',
    hasValue: 'record.value() is not None',
    stopping: 'stopping.is_set()',
    batchIsFull: 'len(batch) >= 2',
  };
  readonly runAction = 'action()';
  readonly seekBack = 'consumer.seek(TopicPartition(record.topic(), record.partition(), record.offset()))';
  readonly buffer = { create: 'batch = []', add: 'batch.append(record)', clear: 'batch.clear()' };

  private get limit(): string {
    return `timeout=${this.timeLimit}`;
  }

  private field(name: string, value: string): string {
    this.unit.setup.add(`self.${snakeCase(name)} = ${value}`);
    return `self.${snakeCase(name)}`;
  }

  /** A nested function: its name, and its definition. */
  private closure(body: string, parameters = ''): [string, string] {
    const name = this.names.fresh('work');
    return [name, block(`def ${name}(${parameters})`, body)];
  }

  private pool(): string {
    return this.field(this.names.fresh('pool'), 'futures.ThreadPoolExecutor(max_workers=4)');
  }

  override ownScope(text: string): string {
    return this.extract('offload', text);
  }

  statement(expression: string): string {
    return expression;
  }

  not(condition: string): string {
    return `not ${condition}`;
  }

  declare(name: string, value: string): string {
    return `${name} = ${value}`;
  }

  when(condition: string, body: string): string {
    return block(`if ${condition}`, body);
  }

  loopWhile(condition: string, body: string): string {
    return block(`while ${condition}`, body);
  }

  loopAttempts(counter: string, body: string): string {
    return block(`for ${counter} in range(1, 4)`, body);
  }

  loopBatch(body: string): string {
    return block('for record in batch', body);
  }

  guard({ call, fail, always, only, variable = 'error' }: Handlers): string {
    const clause = `except ${only === 'timeout' ? 'TimeoutError' : 'Exception'} as ${variable}`;
    return lines(block('try', call), fail && block(clause, fail), always && block('finally', always));
  }

  raise(what: 'again' | 'wrapped' | 'new' | 'timeout'): string {
    return {
      again: 'raise',
      wrapped: 'raise RuntimeError("order not stored") from error',
      new: 'raise RuntimeError("order not stored")',
      timeout: 'raise TimeoutError("the store is too slow")',
    }[what];
  }

  log(message: string): string {
    return `log.warning("${message}")`;
  }

  backOff(): string {
    return 'time.sleep(0.1)';
  }

  method({ name, takes, body }: Method): string {
    const parameters = {
      record: ', record',
      attempt: ', record, tries',
      action: ', record, action',
      batch: ', batch',
      nothing: '',
    };
    return block(`def ${snakeCase(name)}(self${parameters[takes]})`, body);
  }

  call(name: string, takes: Takes, argument?: string): string {
    return `self.${snakeCase(name)}(${takes === 'batch' ? 'batch' : 'record'}${argument ? `, ${argument}` : ''})`;
  }

  callWithAction(name: string, body: string): string {
    if (!body.includes('\n')) return this.call(name, 'action', `lambda: ${body}`);
    const [action, definition] = this.closure(body);
    return lines(definition, this.call(name, 'action', action));
  }

  write(to: 'save' | 'index' | 'dead-letter' | 'fallback'): string {
    let method = `self.store.${to}`;
    if (to === 'fallback') method = `${this.field('standby', 'open_store("standby")')}.save`;
    if (to === 'dead-letter') method = `${this.field('deadLetters', 'open_dead_letters("orders")')}.publish`;
    return `${method}(record.key(), record.value())`;
  }

  handlerClass({ name, setup, methods }: Unit, hasInterface = false): string {
    const abstract = lines('@abstractmethod', block('def handle(self, record)', '...'));
    if (hasInterface) this.declarations.add(block('class Handler(ABC)', abstract));
    const constructor = block('def __init__(self, store)', lines('self.store = store', ...setup));
    return block(`class ${name}${hasInterface ? '(Handler)' : ''}`, paragraphs(constructor, ...methods));
  }

  throughField(handler: string, how: 'class' | 'interface' | 'decorator'): string {
    let value = `${handler}(store)`;
    if (how === 'decorator') {
      const constructor = block('def __init__(self, inner)', 'self.inner = inner');
      const handle = block('def handle(self, record)', lines(this.log('handling'), 'self.inner.handle(record)'));
      this.declarations.add(block('class LoggingHandler(Handler)', paragraphs(constructor, handle)));
      value = `LoggingHandler(${value})`;
    }
    return `${this.field(this.names.fresh('handler'), value)}.handle(record)`;
  }

  throughMap(orders: string, refunds: string): string {
    const value = `{b"refund": ${refunds}(store), b"order": ${orders}(store)}`;
    return `${this.field(this.names.fresh('handlers'), value)}[record.key()].handle(record)`;
  }

  throughCallback(method: string, hasMiddleware: boolean): string {
    let value = `self.${snakeCase(method)}`;
    if (hasMiddleware) {
      const wrapper = block('def wrapper(record)', lines(this.log('handling'), 'return handler(record)'));
      this.declarations.add(block('def with_logging(handler)', paragraphs(wrapper, 'return wrapper')));
      value = `with_logging(${value})`;
    }
    return `${this.field(this.names.fresh('onRecord'), value)}(record)`;
  }

  launch(by: Launch, body: string): string {
    const [work, definition] = this.closure(body, 'record');
    const thread = `threading.Thread(target=${work}, args=(record,), daemon=True).start()`;
    return lines(definition, by === 'thread' ? thread : `${this.pool()}.submit(${work}, record)`);
  }

  private result(future: string): Waitable {
    const wait = `futures.wait([${future}], ${this.limit})`;
    return {
      join: `${future}.result()`,
      throwing: `${future}.result(${this.limit})`,
      testing: { ignored: wait, before: wait, expired: `not ${future}.done()`, after: `${future}.result()` },
    };
  }

  start(by: Steps['start']['by'], body: string, isKept: boolean) {
    if (by === 'thread') {
      const [work, definition] = this.closure(body);
      const name = this.names.fresh('thread');
      const timed = `${name}.join(${this.limit})`;
      return {
        code: lines(definition, `${name} = threading.Thread(target=${work}, daemon=True)`, `${name}.start()`),
        join: `${name}.join()`,
        testing: { ignored: timed, before: timed, expired: `${name}.is_alive()` },
      };
    }
    const name = this.names.fresh('task');
    const [work, definition] =
      by === 'task' ? this.closure(body) : [`self.${snakeCase(this.define('persist', 'record', body))}, record`, ''];
    return {
      code: lines(definition, `${isKept ? `${name} = ` : ''}${this.pool()}.submit(${work})`),
      ...this.result(name),
    };
  }

  future(name: string) {
    return {
      create: `${name} = futures.Future()`,
      set: `${name}.set_result(None)`,
      fail: `${name}.set_exception(error)`,
      ...this.result(name),
    };
  }

  event(name: string) {
    const timed = `${name}.wait(${this.limit})`;
    return {
      create: `${name} = threading.Event()`,
      set: `${name}.set()`,
      join: `${name}.wait()`,
      testing: { ignored: timed, expired: `not ${timed}` },
    };
  }

  enqueue(future: string, body: string): string {
    const jobs = this.field(this.names.fresh('jobs'), 'queue.Queue()');
    const worker = this.define(
      'runJobs',
      'nothing',
      this.loopWhile('True', lines(`record, ${future} = ${jobs}.get()`, body)),
    );
    this.unit.setup.add(`threading.Thread(target=self.${snakeCase(worker)}, daemon=True).start()`);
    return `${jobs}.put((record, ${future}))`;
  }

  errors(name: string) {
    return { create: `${name} = []`, add: `${name}.append(error)`, check: this.when(name, `raise ${name}[0]`) };
  }

  private permits(name: string, count: number, repeat: string | undefined) {
    const each = (body: string) => (repeat ? block(`for _ in ${repeat}`, body) : body);
    return {
      create: `${name} = threading.Semaphore(${count})`,
      acquire: `${name}.acquire()`,
      set: `${name}.release()`,
      join: each(`${name}.acquire()`),
      throwing: each(this.when(`not ${name}.acquire(${this.limit})`, this.raise('timeout'))),
    };
  }

  latch(isForFirst: boolean) {
    return this.permits('finished', 0, isForFirst ? undefined : 'batch');
  }

  semaphore(isForFirst: boolean) {
    return this.permits('slots', 4, isForFirst ? undefined : 'range(4)');
  }

  startAll(body: string, { wait, errors }: Loops['fan-out']) {
    const [work, definition] = this.closure(body, 'record');
    const start = lines(definition, `tasks = [${this.pool()}.submit(${work}, record) for record in batch]`);
    if (wait === 'first') return { code: start, join: 'futures.wait(tasks, return_when=futures.FIRST_COMPLETED)' };
    const results = (tasks: string) =>
      block(`for task in ${tasks}`, errors === 'checked' ? 'task.result()' : this.log('finished'));
    const timed = `futures.wait(tasks, ${this.limit})`;
    return {
      code: start,
      join: errors === 'checked' ? results('tasks') : 'futures.wait(tasks)',
      throwing: results(`futures.as_completed(tasks, ${this.limit})`),
      testing: {
        ignored: timed,
        before: `finished, pending = ${timed}`,
        expired: 'pending',
        after: results('finished'),
      },
    };
  }

  inParallel(body: string, errors: Loops['fan-out']['errors']): string {
    const [work, definition] = this.closure(body, 'record');
    // Leaving the block waits for the work, but only reading the results raises its failures.
    const map = errors === 'checked' ? `list(pool.map(${work}, batch))` : `pool.map(${work}, batch)`;
    return lines(definition, block('with futures.ThreadPoolExecutor(max_workers=4) as pool', map));
  }

  queueAll(body: string, wait: Wait) {
    const take = lines(block('try', 'record = jobs.get_nowait()'), block('except queue.Empty', 'return'));
    const [work, definition] = this.closure(
      this.loopWhile('True', lines(take, body, block('finally', 'jobs.task_done()'))),
    );
    const timed = block(
      'with jobs.all_tasks_done',
      `drained = jobs.all_tasks_done.wait_for(lambda: not jobs.unfinished_tasks, ${this.limit})`,
    );
    return {
      code: lines(
        'jobs = queue.Queue()',
        definition,
        this.loopBatch('jobs.put(record)'),
        block('for _ in range(2)', `threading.Thread(target=${work}, daemon=True).start()`),
      ),
      join: wait === 'first' ? this.loopWhile('not jobs.empty()', this.backOff()) : 'jobs.join()',
      testing: { ignored: timed, before: timed, expired: 'not drained' },
    };
  }

  private readonly checkRecord = this.when('record.error()', 'raise KafkaException(record.error())');

  pollRecords(body: string): string {
    const poll = lines('record = consumer.poll(1.0)', this.when('record is None', 'continue'), this.checkRecord);
    return this.loopWhile('not stopping.is_set()', lines(poll, body));
  }

  pollBatches(body: string): string {
    const poll = lines(
      'batch = consumer.consume(2, 1.0)',
      this.when('not batch', 'continue'),
      this.loopBatch(this.checkRecord),
    );
    return this.loopWhile('not stopping.is_set()', lines(poll, body));
  }

  commitRecord(commit: Commit): string {
    if (commit === 'auto') return '';
    return commit === 'background' ? 'consumer.store_offsets(record)' : 'consumer.commit(record, asynchronous=False)';
  }

  commitAll(): string {
    return 'consumer.commit(asynchronous=False)';
  }

  leave(): string {
    return 'return';
  }

  pollIntoQueue(workers: number, beforeQueueing: string, body: (commit: string) => string): string {
    const [work, definition] = this.closure(
      this.loopWhile('True', lines('record = inbox.get()', body(this.commitRecord('after')))),
    );
    const start = `threading.Thread(target=${work}, daemon=True).start()`;
    return lines(
      'inbox = queue.Queue(maxsize=64)',
      definition,
      workers === 1 ? start : block(`for _ in range(${workers})`, start),
      this.pollRecords(lines(beforeQueueing, 'inbox.put(record)')),
    );
  }

  file({ loop, commit, afterLoop, onExit }: Parameters<Dialect['file']>[0]): string {
    const setting = commit === 'background' ? '"enable.auto.offset.store": False,' : '"enable.auto.commit": False,';
    const body = code`
      consumer = Consumer({
          "bootstrap.servers": "localhost:9092",
          "group.id": "orders-writer",
          "auto.offset.reset": "earliest",
          ${commit === 'auto' ? '' : setting}
      })
      consumer.subscribe(["orders"])
      ${this.guard({ call: lines(loop, afterLoop), always: lines(onExit, 'consumer.close()') })}`;
    this.unit.methods.unshift(this.method({ name: 'run', takes: 'nothing', body }));
    return code`
      import logging
      import queue
      import signal
      import threading
      import time
      from abc import ABC, abstractmethod
      from concurrent import futures

      from acme_storage import open_dead_letters, open_store
      from confluent_kafka import Consumer, KafkaException, TopicPartition

      log = logging.getLogger("orders")
      stopping = threading.Event()


      ${[...this.declarations, this.handlerClass(this.unit)].join('\n\n\n')}


      if __name__ == "__main__":
          signal.signal(signal.SIGTERM, lambda *_: stopping.set())
          OrdersWorker(open_store("orders")).run()`;
  }
}
