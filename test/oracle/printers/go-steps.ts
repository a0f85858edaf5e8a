// Go returns its failures, so it shares no printer with the other languages. Here each step is the body of a function
// that has `ctx` and `msg`, and returns an error.
import { timeLimitOf, type Program, type Reaction, type Step, type Steps, type Wait } from '../parts';
import { code, lines, Names, paragraphs } from './text';

export const block = (head: string, body: string): string => code`
  ${head} {
      ${body}
  }`;

export const onError = (call: string, body = 'return err'): string => block(`if err := ${call}; err != nil`, body);
export const goroutine = (body: string): string => `${block('go func()', body)}()`;
export const log = (message: string): string => `log.Print("${message}")`;

const PARAMETERS = 'ctx context.Context, msg kafka.Message';
const BACK_OFF = 'time.Sleep(100 * time.Millisecond)';
const GIVE_UP_ON_STOP = block('if ctx.Err() != nil', 'return ctx.Err()');

/** `receive` is a channel operation, and `then` what follows it. */
export function waitFor(wait: Wait, seconds: number, receive: string, then: string): string {
  if (wait === 'none') return 'return nil';
  if (wait === 'join' || wait === 'first') return lines(receive, then);
  const limit = `${seconds}*time.Second`;
  const byContext = wait === 'timed-throws' || wait === 'timed-caught';
  const onExpiry = {
    'timed-throws': 'return limited.Err()',
    'timed-checked': 'return errors.New("the store is too slow")',
    'timed-unchecked': 'return nil',
    'timed-caught': lines(log('still running'), 'return nil'),
  }[wait];
  return code`
    ${byContext ? `limited, cancel := context.WithTimeout(ctx, ${limit})\ndefer cancel()` : ''}
    select {
    case ${receive}:
        ${then}
    case <-${byContext ? 'limited.Done()' : `time.After(${limit})`}:
        ${onExpiry}
    }`;
}

/** A struct with its constructor and methods. */
class Unit {
  readonly fields = new Set(['store storage.Store']);
  readonly setup = new Set<string>();
  readonly methods: string[] = [];

  constructor(readonly name: string) {}

  get construct(): string {
    return `new${this.name}(store)`;
  }

  field(name: string, type: string, value: string): string {
    this.fields.add(`${name} ${type}`);
    this.setup.add(`w.${name} = ${value}`);
    return `w.${name}`;
  }

  method(signature: string, body: string): void {
    this.methods.unshift(block(`func (w *${this.name}) ${signature}`, body));
  }

  print(): string {
    const setup = lines(`w := &${this.name}{store: store}`, ...this.setup, 'return w');
    return paragraphs(
      block(`type ${this.name} struct`, lines(...this.fields)),
      block(`func new${this.name}(store storage.Store) *${this.name}`, setup),
      ...this.methods,
    );
  }
}

export class GoSteps {
  private readonly names = new Names();
  readonly declarations = new Set<string>();
  unit = new Unit('OrdersWorker');

  constructor(private readonly program: Program) {}

  /** A call that runs the steps from `index` on. */
  call(index = 0): string {
    const body = this.body(index);
    return /^return (.*)$/.exec(body)?.[1] ?? `${this.define('process', body)}(ctx, msg)`;
  }

  private body(index: number): string {
    const step = this.program.steps[index];
    return step ? this.step(step, index + 1) : `return ${this.write('w.store.Save')}`;
  }

  private define(name: string, body: string, result = 'error', more = ''): string {
    const fresh = this.names.fresh(name);
    this.unit.method(`${fresh}(${PARAMETERS}${more}) ${result}`.trim(), body);
    return `w.${fresh}`;
  }

  private write(method: string): string {
    return `${method}(ctx, msg.Key, msg.Value)`;
  }

  private step(step: Step, next: number): string {
    switch (step.part) {
      case 'helper':
        if (step.home === 'method') return `return ${this.define('apply', this.body(next))}(ctx, msg)`;
        return this.throughField(this.handler('OrderService', () => this.body(next)));
      case 'filter':
        return lines(block('if msg.Value == nil', 'return nil'), this.body(next));
      case 'second-write':
        return step.order === 'after'
          ? lines(onError(this.call(next)), `return ${this.write('w.store.Index')}`)
          : lines(onError(this.write('w.store.Index')), this.body(next));
      case 'catch':
        return this.shaped(step, 'guarded', next, (call) => {
          const then =
            step.then === 'ignore-stop'
              ? block('if !errors.Is(err, context.Canceled)', 'return err')
              : this.react(step.then, 'err');
          return lines(onError(call, then), 'return nil');
        });
      case 'status': {
        const body = lines(onError(this.call(next), lines(log('attempt failed'), 'return false')), 'return true');
        const call = `${this.define('tryStore', body, 'bool')}(ctx, msg)`;
        return lines(step.then === 'ignore' ? call : block(`if !${call}`, this.react(step.then)), 'return nil');
      }
      case 'retry':
        if (step.form === 'recursive') return this.recursiveRetry(step, this.call(next));
        return this.shaped(step, 'withRetries', next, (call) => this.retry(step, call));
      case 'start':
        return this.start(step, this.call(next));
      case 'signal':
        return this.signal(step, this.call(next));
      case 'dispatch':
        return this.dispatch(step, next);
    }
  }

  private shaped(
    { shape }: Steps['catch' | 'retry'],
    name: string,
    next: number,
    around: (call: string) => string,
  ): string {
    if (shape === 'direct') return around(this.call(next));
    const action = block('func() error', this.body(next));
    return `return ${this.define(name, around('action()'), 'error', ', action func() error')}(ctx, msg, ${action})`;
  }

  private react(reaction: Reaction, error = 'errors.New("order not stored")'): string {
    const deadLetter = () =>
      this.write(
        `${this.unit.field('deadLetters', 'storage.DeadLetters', 'storage.OpenDeadLetters("orders")')}.Publish`,
      );
    switch (reaction) {
      case 'rethrow':
        return lines(log('not stored'), `return ${error}`);
      case 'wrap':
        return `return fmt.Errorf("offset %d: %w", msg.Offset, ${error})`;
      case 'dead-letter':
        return `return ${deadLetter()}`;
      case 'fallback':
        return `return ${this.write(`${this.unit.field('standby', 'storage.Store', 'storage.Open("standby")')}.Save`)}`;
      case 'swallowed-dead-letter':
        return `_ = ${deadLetter()}`;
      case 'logged-dead-letter':
        return `return ${this.define('sendToDeadLetters', lines(log('dead letter'), 'return nil'))}(ctx, msg)`;
      case 'log':
      case 'ignore':
        return lines(log('not stored'), 'return nil');
    }
  }

  private retry({ form, then }: Steps['retry'], call: string): string {
    const attempts = 'for attempt := 1; attempt <= 3; attempt++';
    const succeed = block(`if err := ${call}; err == nil`, 'return nil');
    if (form === 'endless') return block('for', lines(succeed, GIVE_UP_ON_STOP, BACK_OFF));
    if (form === 'fall-through') return lines(block(attempts, lines(succeed, BACK_OFF)), this.react(then));
    if (form === 'counted') {
      const giveUp = block('if attempt == 3', this.react(then, 'err'));
      return block(
        'for attempt := 1; ; attempt++',
        lines(`err := ${call}`, block('if err == nil', 'return nil'), giveUp, BACK_OFF),
      );
    }
    return lines(
      'var err error',
      block(attempts, lines(block(`if err = ${call}; err == nil`, 'break'), BACK_OFF)),
      block('if err != nil', this.react(then, 'err')),
      'return nil',
    );
  }

  private recursiveRetry({ then }: Steps['retry'], call: string): string {
    const name = this.names.fresh('storeOrRetry');
    const giveUp = block('if tries >= 3', this.react(then, 'err'));
    const again = lines(giveUp, BACK_OFF, `return w.${name}(ctx, msg, tries+1)`);
    this.unit.method(`${name}(${PARAMETERS}, tries int) error`, lines(onError(call, again), 'return nil'));
    return `return w.${name}(ctx, msg, 1)`;
  }

  private waitOf(step: Steps['start' | 'signal'], receive: string, then: string): string {
    return waitFor(step.wait, timeLimitOf(this.program, step), receive, then);
  }

  private start(step: Steps['start'], call: string): string {
    if (step.by === 'thread') {
      const work = goroutine(lines('defer close(done)', onError(call, log('not stored'))));
      return lines('done := make(chan struct{})', work, this.waitOf(step, '<-done', 'return nil'));
    }
    if (step.by === 'pool' && !step.wait.startsWith('timed')) {
      const wait = step.wait === 'join' ? 'return group.Wait()' : 'return nil';
      return lines('var group errgroup.Group', `group.Go(${block('func() error', `return ${call}`)})`, wait);
    }
    const work =
      step.by === 'call'
        ? `go ${this.define('persist', `result <- ${call}`, '', ', result chan<- error')}(ctx, msg, result)`
        : goroutine(`result <- ${call}`);
    return lines('result := make(chan error, 1)', work, this.waitOf(step, 'outcome := <-result', 'return outcome'));
  }

  private signal(step: Steps['signal'], call: string): string {
    const isFuture = step.through === 'future' || step.by === 'queue';
    const set = isFuture ? 'done <- nil' : 'close(done)';
    const logged = onError(call, log('background work failed'));
    const body = {
      before: lines(set, logged),
      success: `${logged} ${block('else', set)}`,
      finally: step.by === 'queue' || isFuture ? lines(logged, set) : lines(`defer ${set}`, logged),
      outcome: isFuture ? `done <- ${call}` : lines(`defer ${set}`, `failure = ${call}`),
    }[step.when];
    const start = step.by === 'queue' ? this.enqueue(body) : goroutine(body);
    if (isFuture)
      return lines('done := make(chan error, 1)', start, this.waitOf(step, 'outcome := <-done', 'return outcome'));
    const hasFailure = step.when === 'outcome';
    const wait = this.waitOf(step, '<-done', hasFailure ? 'return failure' : 'return nil');
    // The compiler refuses a variable that is never read.
    const unread = hasFailure && step.wait === 'none' && '_ = failure';
    return lines('done := make(chan struct{})', hasFailure && 'var failure error', unread, start, wait);
  }

  private enqueue(body: string): string {
    this.declarations.add(block('type Job struct', 'ctx  context.Context\nmsg  kafka.Message\ndone chan error'));
    const jobs = this.unit.field(this.names.fresh('jobs'), 'chan Job', 'make(chan Job, 64)');
    const worker = this.names.fresh('runJobs');
    this.unit.method(
      `${worker}()`,
      block(`for job := range ${jobs}`, lines('ctx, msg, done := job.ctx, job.msg, job.done', body)),
    );
    this.unit.setup.add(`go w.${worker}()`);
    return `${jobs} <- Job{ctx: ctx, msg: msg, done: done}`;
  }

  private handler(name: string, body: () => string): Unit {
    const outer = this.unit;
    const unit = (this.unit = new Unit(this.names.fresh(name)));
    unit.method(`Handle(${PARAMETERS}) error`, body());
    this.declarations.add(unit.print());
    this.unit = outer;
    return unit;
  }

  private throughField({ name, construct }: Unit, type = `*${name}`, value = construct): string {
    return `return ${this.unit.field(this.names.fresh('handler'), type, value)}.Handle(ctx, msg)`;
  }

  private dispatch({ through }: Steps['dispatch'], next: number): string {
    const logged = (call: string) => lines(log('handling'), `return ${call}(ctx, msg)`);
    if (through === 'callback' || through === 'middleware') {
      this.declarations.add(`type HandleFunc func(${PARAMETERS}) error`);
      let value = this.define('onOrder', this.body(next));
      if (through === 'middleware') {
        const wrapper = block(`return func(${PARAMETERS}) error`, logged('next'));
        this.declarations.add(block('func withLogging(next HandleFunc) HandleFunc', wrapper));
        value = `withLogging(${value})`;
      }
      return `return ${this.unit.field(this.names.fresh('onRecord'), 'HandleFunc', value)}(ctx, msg)`;
    }
    this.declarations.add(block('type Handler interface', `Handle(${PARAMETERS}) error`));
    const orders = this.handler('OrderHandler', () => this.body(next));
    if (through === 'decorator') {
      this.declarations.add(block('type LoggingHandler struct', 'next Handler'));
      this.declarations.add(block(`func (h LoggingHandler) Handle(${PARAMETERS}) error`, logged('h.next.Handle')));
      return this.throughField(orders, 'Handler', `LoggingHandler{next: ${orders.construct}}`);
    }
    const refunds = this.handler('RefundHandler', () => `return ${this.write('w.store.Save')}`);
    if (through === 'interface') return this.throughField(orders, 'Handler');
    const value = `map[string]Handler{"refund": ${refunds.construct}, "order": ${orders.construct}}`;
    return `return ${this.unit.field(this.names.fresh('handlers'), 'map[string]Handler', value)}[string(msg.Key)].Handle(ctx, msg)`;
  }
}
