import type { Loops, Steps, Wait } from '../parts';
import { BraceDialect } from './braces';
import type { Commit, Handlers, Launch, Method, Takes, Unit, Waitable } from './dialect';
import { capitalised, code, lines, paragraphs } from './text';

const RECORD = 'ConsumeResult<string, string>';

/** Confluent.Kafka, with tasks or with blocking calls. */
export class CSharp extends BraceDialect {
  private readonly isAsync = this.program.calls === 'async';
  private readonly await = this.isAsync ? 'await ' : '';
  private readonly async = this.isAsync ? 'async ' : '';
  private readonly suffix = this.isAsync ? 'Async' : '';
  private readonly callback = this.isAsync
    ? `Func<${RECORD}, CancellationToken, Task>`
    : `Action<${RECORD}, CancellationToken>`;

  protected readonly variable = 'var';
  protected override readonly betweenClauses = '\n';
  readonly words = {
    true: 'true',
    false: 'false',
    and: '&&',
    hasValue: 'record.Message.Value is not null',
    stopping: 'ct.IsCancellationRequested',
    batchIsFull: 'batch.Count >= 2',
  };
  readonly runAction = `${this.await}action();`;
  readonly seekBack = 'consumer.Seek(record.TopicPartitionOffset);';
  readonly buffer = {
    create: `var batch = new List<${RECORD}>();`,
    add: 'batch.Add(record);',
    clear: 'batch.Clear();',
  };

  private get limit(): string {
    return `TimeSpan.FromSeconds(${this.timeLimit})`;
  }

  protected override block(head: string, body: string): string {
    return code`
      ${head}
      {
          ${body}
      }`;
  }

  protected catchClause({ only, variable = 'error' }: Handlers): string {
    return `catch (${only ? { timeout: 'TimeoutException', stop: 'OperationCanceledException' }[only] : 'Exception'} ${variable})`;
  }

  private lambda(body: string, parameters = '()'): string {
    return this.block(`${this.async}${parameters} =>`, body);
  }

  private nameOf(method: string): string {
    return capitalised(method) + this.suffix;
  }

  private field(type: string, name: string, value: string): string {
    this.unit.fields.add(`private readonly ${type} _${name};`);
    this.unit.setup.add(`_${name} = ${value};`);
    return `_${name}`;
  }

  loopBatch(body: string): string {
    return this.block('foreach (var record in batch)', body);
  }

  raise(what: 'again' | 'wrapped' | 'new' | 'timeout'): string {
    return {
      again: 'throw;',
      wrapped: 'throw new InvalidOperationException("order not stored", error);',
      new: 'throw new InvalidOperationException("order not stored");',
      timeout: 'throw new TimeoutException("the store is too slow");',
    }[what];
  }

  log(message: string): string {
    return `Console.Error.WriteLine("${message}");`;
  }

  backOff(): string {
    return this.isAsync ? 'await Task.Delay(100, ct);' : 'Thread.Sleep(100);';
  }

  method({ name, takes, body, returnsStatus, isPublic }: Method): string {
    const parameters = {
      record: `${RECORD} record, `,
      attempt: `${RECORD} record, int tries, `,
      action: `${RECORD} record, ${this.isAsync ? 'Func<Task>' : 'Action'} action, `,
      batch: `List<${RECORD}> batch, `,
      nothing: '',
    }[takes];
    const [task, plain] = returnsStatus ? ['async Task<bool>', 'bool'] : ['async Task', 'void'];
    const head = `${isPublic ? 'public' : 'private'} ${this.isAsync ? task : plain} ${this.nameOf(name)}`;
    return this.block(`${head}(${parameters}CancellationToken ct)`, body);
  }

  call(name: string, takes: Takes, argument?: string): string {
    const subject = takes === 'nothing' ? undefined : takes === 'batch' ? 'batch' : 'record';
    return `${this.await}${this.nameOf(name)}(${[subject, argument, 'ct'].filter(Boolean).join(', ')})`;
  }

  callWithAction(name: string, body: string): string {
    return `${this.call(name, 'action', this.lambda(body))};`;
  }

  write(to: 'save' | 'index' | 'dead-letter' | 'fallback'): string {
    let method = `_store.${capitalised(to)}`;
    if (to === 'fallback') method = `${this.field('IRecordStore', 'standby', 'RecordStore.Open("standby")')}.Save`;
    if (to === 'dead-letter') {
      method = `${this.field('IDeadLetterQueue', 'deadLetters', 'DeadLetterQueue.Open("orders")')}.Publish`;
    }
    return `${this.await}${method}${this.suffix}(record.Message.Key, record.Message.Value, ct);`;
  }

  private classOf({ name, fields, setup, methods }: Unit, base = ''): string {
    const constructor = this.block(`public ${name}(IRecordStore store)`, lines('_store = store;', ...setup));
    const members = paragraphs(lines('private readonly IRecordStore _store;', ...fields), constructor, ...methods);
    return this.block(`public sealed class ${name}${base}`, members);
  }

  handlerClass(unit: Unit, hasInterface: boolean): string {
    const signature = `${this.isAsync ? 'Task' : 'void'} Handle${this.suffix}(${RECORD} record, CancellationToken ct);`;
    if (hasInterface) this.declarations.add(this.block('public interface IHandler', signature));
    return this.classOf(unit, hasInterface ? ' : IHandler' : '');
  }

  private handle(receiver: string): string {
    return `${this.await}${receiver}.Handle${this.suffix}(record, ct);`;
  }

  throughField(handler: string, how: 'class' | 'interface' | 'decorator'): string {
    let value = `new ${handler}(store)`;
    if (how === 'decorator') {
      const body = lines(this.log('handling'), this.handle('next'));
      const handle = this.method({ name: 'handle', takes: 'record', body, isPublic: true });
      this.declarations.add(this.block('public sealed class LoggingHandler(IHandler next) : IHandler', handle));
      value = `new LoggingHandler(${value})`;
    }
    return this.handle(this.field(how === 'class' ? handler : 'IHandler', this.names.fresh('handler'), value));
  }

  throughMap(orders: string, refunds: string): string {
    const value = `new Dictionary<string, IHandler> { ["refund"] = new ${refunds}(store), ["order"] = new ${orders}(store) }`;
    return this.handle(
      `${this.field('Dictionary<string, IHandler>', this.names.fresh('handlers'), value)}[record.Message.Key]`,
    );
  }

  throughCallback(method: string, hasMiddleware: boolean): string {
    const field = this.field(this.callback, this.names.fresh('onRecord'), this.nameOf(method));
    if (hasMiddleware) {
      const wrapper = this.names.fresh('WithLogging');
      const next = this.lambda(lines(this.log('handling'), `${this.await}next(record, ct);`), '(record, ct)');
      this.unit.methods.push(`private static ${this.callback} ${wrapper}(${this.callback} next) => ${next};`);
      this.unit.setup.add(`${field} = ${wrapper}(${field});`);
    }
    return `${this.await}${field}(record, ct);`;
  }

  private thread(body: string): string {
    const call = this.isAsync
      ? `${this.nameOf(this.define('work', 'record', body))}(record, ct).GetAwaiter().GetResult()`
      : '';
    return `new Thread(${call ? `() => ${call}` : this.lambda(body)})`;
  }

  launch(by: Launch, body: string): string {
    if (by === 'task') return `_ = Task.Run(${this.lambda(body)});`;
    if (by === 'pool') return `ThreadPool.QueueUserWorkItem(${this.lambda(body, '_')});`;
    return `new Thread(${this.lambda(body)}).Start();`;
  }

  private task(task: string): Waitable {
    if (!this.isAsync) return { ...this.gate(task), join: `${task}.GetAwaiter().GetResult();` };
    const race = `await Task.WhenAny(${task}, Task.Delay(${this.limit}))`;
    return {
      join: `await ${task};`,
      throwing: `await ${task}.WaitAsync(${this.limit});`,
      testing: { ignored: `${race};`, expired: `${race} != ${task}`, after: `await ${task};` },
    };
  }

  private gate(name: string, wait = `${name}.Wait`, awaited = ''): Waitable {
    const timed = `${awaited}${wait}(${this.limit})`;
    return { join: `${awaited}${wait}();`, testing: { ignored: `${timed};`, expired: `!${timed}` } };
  }

  start(by: Steps['start']['by'], body: string, isKept: boolean) {
    const name = this.names.fresh(by === 'thread' ? 'thread' : 'task');
    if (by === 'thread') {
      return { code: `var ${name} = ${this.thread(body)};\n${name}.Start();`, ...this.gate(name, `${name}.Join`) };
    }
    let task = `Task.Run(${this.lambda(body)})`;
    if (by === 'pool') task = `Task.Factory.StartNew(${this.lambda(body)})${this.isAsync ? '.Unwrap()' : ''}`;
    if (by === 'call' && this.isAsync) task = `${this.nameOf(this.define('store', 'record', body))}(record, ct)`;
    return { code: `${isKept ? `var ${name}` : '_'} = ${task};`, ...this.task(name) };
  }

  future(name: string) {
    return {
      create: `var ${name} = new TaskCompletionSource(TaskCreationOptions.RunContinuationsAsynchronously);`,
      set: `${name}.TrySetResult();`,
      fail: `${name}.TrySetException(error);`,
      ...this.task(`${name}.Task`),
    };
  }

  private permit(name: string): Waitable {
    return this.gate(name, `${name}.Wait${this.suffix}`, this.await);
  }

  event(name: string) {
    return this.isAsync
      ? { create: `var ${name} = new SemaphoreSlim(0);`, set: `${name}.Release();`, ...this.permit(name) }
      : { create: `var ${name} = new ManualResetEventSlim();`, set: `${name}.Set();`, ...this.gate(name) };
  }

  private queue(item: string) {
    return this.isAsync
      ? {
          type: `Channel<${item}>`,
          create: `Channel.CreateBounded<${item}>(64)`,
          add: (queue: string, value: string) => `await ${queue}.Writer.WriteAsync(${value}, ct);`,
          close: (queue: string) => `${queue}.Writer.Complete();`,
          each: (queue: string, variable: string, body: string) =>
            this.block(`await foreach (var ${variable} in ${queue}.Reader.ReadAllAsync())`, body),
        }
      : {
          type: `BlockingCollection<${item}>`,
          create: `new BlockingCollection<${item}>()`,
          add: (queue: string, value: string) => `${queue}.Add(${value});`,
          close: (queue: string) => `${queue}.CompleteAdding();`,
          each: (queue: string, variable: string, body: string) =>
            this.block(`foreach (var ${variable} in ${queue}.GetConsumingEnumerable())`, body),
        };
  }

  enqueue(future: string, body: string): string {
    this.declarations.add(`public sealed record Job(${RECORD} Record, TaskCompletionSource Done);`);
    const queue = this.queue('Job');
    const jobs = this.field(queue.type, this.names.fresh('jobs'), queue.create);
    const each = lines('var record = job.Record;', `var ${future} = job.Done;`, body);
    const worker = this.nameOf(this.define('runJobs', 'nothing', queue.each(jobs, 'job', each)));
    this.unit.setup.add(`_ = Task.Run(() => ${worker}(CancellationToken.None));`);
    return queue.add(jobs, `new Job(record, ${future})`);
  }

  errors(name: string) {
    return {
      create: `var ${name} = new ConcurrentQueue<Exception>();`,
      add: `${name}.Enqueue(error);`,
      check: this.when(`!${name}.IsEmpty`, `throw new AggregateException(${name});`),
    };
  }

  latch(isForFirst: boolean) {
    if (isForFirst) return this.event('finished');
    if (!this.isAsync) {
      return {
        create: 'var pending = new CountdownEvent(batch.Count);',
        set: 'pending.Signal();',
        ...this.gate('pending'),
      };
    }
    const finished = this.future('finished');
    return {
      ...finished,
      create: lines('var pending = batch.Count;', finished.create),
      set: this.when('Interlocked.Decrement(ref pending) == 0', finished.set),
    };
  }

  semaphore(isForFirst: boolean) {
    const { join, testing } = this.permit('slots');
    const drain = (wait: string) => (isForFirst ? wait : this.block('for (var slot = 0; slot < 4; slot++)', wait));
    return {
      create: 'var slots = new SemaphoreSlim(4);',
      acquire: join,
      set: 'slots.Release();',
      join: drain(join),
      throwing: drain(this.when(testing?.expired ?? '', this.raise('timeout'))),
    };
  }

  private allOf(tasks: string, wait: Wait): Waitable & { code: string } {
    const how = wait === 'first' ? 'Any' : 'All';
    if (!this.isAsync) {
      const timed = `Task.WaitAll(${tasks}.ToArray(), ${this.limit})`;
      return {
        code: '',
        join: `Task.Wait${how}(${tasks}.ToArray());`,
        testing: { ignored: `${timed};`, expired: `!${timed}` },
      };
    }
    if (!wait.startsWith('timed')) return { code: '', join: `await Task.When${how}(${tasks});` };
    return { code: `var all = Task.WhenAll(${tasks});`, ...this.task('all') };
  }

  private dropping(body: string, errors: Loops['fan-out']['errors']): string {
    return errors === 'checked' ? body : this.guard({ call: body, fail: this.log('not stored') });
  }

  startAll(body: string, { wait, errors }: Loops['fan-out']) {
    const each = this.lambda(this.dropping(body, errors), this.isAsync ? 'record' : '()');
    const start = this.isAsync
      ? `var tasks = batch.Select(${each}).ToList();`
      : lines('var tasks = new List<Task>();', this.loopBatch(`tasks.Add(Task.Run(${each}));`));
    const all = this.allOf('tasks', wait);
    return { ...all, code: lines(start, all.code) };
  }

  inParallel(body: string, errors: Loops['fan-out']['errors']): string {
    const each = this.lambda(this.dropping(body, errors), this.isAsync ? '(record, token)' : 'record');
    return `${this.await}Parallel.ForEach${this.suffix}(batch, new ParallelOptions { MaxDegreeOfParallelism = 4 }, ${each});`;
  }

  queueAll(body: string, wait: Wait) {
    const queue = this.queue(RECORD);
    const all = this.allOf('workers', wait);
    const start = lines(
      `var queue = ${queue.create};`,
      `var workers = Enumerable.Range(0, 2).Select(index => Task.Run(${this.lambda(queue.each('queue', 'record', body))})).ToList();`,
      this.loopBatch(queue.add('queue', 'record')),
      queue.close('queue'),
    );
    return { ...all, code: lines(start, all.code) };
  }

  pollRecords(body: string): string {
    // A buffer is flushed after the loop, which a cancelled Consume(ct) would jump over.
    const poll =
      this.program.loop.part === 'buffer'
        ? 'var record = consumer.Consume(TimeSpan.FromSeconds(1));\nif (record is null) continue;'
        : 'var record = consumer.Consume(ct);';
    return this.loopWhile('!ct.IsCancellationRequested', lines(poll, body));
  }

  pollBatches(body: string): string {
    const gather = 'var next = consumer.Consume(TimeSpan.FromSeconds(1));\nif (next is null) break;\nbatch.Add(next);';
    return this.loopWhile(
      '!ct.IsCancellationRequested',
      lines(this.buffer.create, this.loopWhile('batch.Count < 2', gather), 'if (batch.Count == 0) continue;', body),
    );
  }

  commitRecord(commit: Commit): string {
    if (commit === 'auto') return '';
    return commit === 'background' ? 'consumer.StoreOffset(record);' : 'consumer.Commit(record);';
  }

  commitAll(): string {
    return 'consumer.Commit();';
  }

  leave(): string {
    return 'return;';
  }

  pollIntoQueue(workers: number, beforeQueueing: string, body: (commit: string) => string): string {
    const queue = this.queue(RECORD);
    const worker = this.launch('task', queue.each('queue', 'record', body(this.commitRecord('after'))));
    return lines(
      `var queue = ${queue.create};`,
      workers === 1 ? worker : this.block(`for (var index = 0; index < ${workers}; index++)`, worker),
      this.pollRecords(lines(beforeQueueing, queue.add('queue', 'record'))),
    );
  }

  file({ loop, commit, afterLoop, onExit }: Parameters<BraceDialect['file']>[0]): string {
    const settings = commit === 'background' ? 'EnableAutoOffsetStore = false,' : 'EnableAutoCommit = false,';
    const body = code`
      var config = new ConsumerConfig
      {
          BootstrapServers = "localhost:9092",
          GroupId = "orders-writer",
          AutoOffsetReset = AutoOffsetReset.Earliest,
          ${commit === 'auto' ? '' : settings}
      };
      using var consumer = new ConsumerBuilder<string, string>(config).Build();
      consumer.Subscribe("orders");
      ${this.guard({ call: lines(loop, afterLoop), always: lines(onExit, 'consumer.Close();') })}`;
    this.unit.methods.unshift(this.method({ name: 'run', takes: 'nothing', body, isPublic: true }));
    return code`
      using System.Collections.Concurrent;
      using System.Threading.Channels;
      using Acme.Storage;
      using Confluent.Kafka;

      namespace Acme.Orders;

      ${paragraphs(this.classOf(this.unit), ...this.declarations)}

      public static class Program
      {
          public static ${this.isAsync ? 'async Task' : 'void'} Main()
          {
              using var cts = new CancellationTokenSource();
              Console.CancelKeyPress += (_, e) => { e.Cancel = true; cts.Cancel(); };
              ${this.await}new OrdersWorker(RecordStore.Open("orders")).Run${this.suffix}(cts.Token);
          }
      }`;
  }
}
