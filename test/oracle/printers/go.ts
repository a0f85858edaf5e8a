// The loops of a kafka-go consumer, and the file around them.
import { timeLimitOf, type Loops, type Program } from '../parts';
import { block, goroutine, GoSteps, log, onError, waitFor } from './go-steps';
import { code, lines, paragraphs } from './text';

const IMPORTS = {
  context: 'context',
  errors: 'errors',
  fmt: 'fmt',
  log: 'log',
  signal: 'os/signal',
  sync: 'sync',
  syscall: 'syscall',
  time: 'time',
  storage: 'example.com/acme/storage',
  kafka: 'github.com/segmentio/kafka-go',
  errgroup: 'golang.org/x/sync/errgroup',
};

const fetch = (method = 'FetchMessage', onFailure = 'return err') =>
  lines(`msg, err := reader.${method}(ctx)`, block('if err != nil', onFailure));
const commit = (what: string) => onError(`reader.CommitMessages(ctx, ${what})`);
const eachMessage = (body: string) => block('for _, msg := range batch', body);

/** A reader in a group cannot seek, so that policy leaves the loop too. */
const onFailure = (policy: Loops['single']['onFailure'], skip = 'continue') =>
  policy === 'escape' ? 'return err' : lines(log('processing failed'), policy === 'skip' ? skip : 'return nil');

function single(loop: Loops['single'], call: string): string {
  const work = onError(call, onFailure(loop.onFailure));
  const body = {
    after: lines(work, commit('msg')),
    background: lines(work, commit('msg')),
    before: lines(commit('msg'), work),
    auto: work,
    finally: lines(`err = ${call}`, commit('msg'), block('if err != nil', onFailure(loop.onFailure))),
  }[loop.commit];
  const read = fetch(loop.commit === 'auto' ? 'ReadMessage' : undefined);
  if (loop.onExit === 'close') return block('for', lines(read, body));
  return lines(
    'var last []kafka.Message',
    `${block('defer func()', '_ = reader.CommitMessages(context.Background(), last...)')}()`,
    block('for', lines(read, 'last = []kafka.Message{msg}', body)),
  );
}

function batches(body: string): string {
  const gather = block('for len(batch) < 2', lines(fetch(), 'batch = append(batch, msg)'));
  return block('for', lines('var batch []kafka.Message', gather, body));
}

function batch(loop: Loops['batch'], call: string): string {
  const onStop = { finish: '', leave: 'return nil', break: 'break' }[loop.onStop];
  const each = lines(
    onStop && block('if ctx.Err() != nil', onStop),
    onError(call, onFailure(loop.onFailure)),
    loop.commit === 'inside' && commit('batch...'),
  );
  const commitIf = (when: string) => loop.commit === when && commit('batch...');
  return batches(lines(commitIf('before'), eachMessage(each), commitIf('after')));
}

function fanOut({ through, wait, errors }: Loops['fan-out'], call: string, seconds: number): string {
  const spawnEach = (before: string, body: string) => eachMessage(lines('msg := msg', before, goroutine(body)));
  const logged = onError(call, log('not stored'));
  if (through === 'parallel') {
    const task = block('func() error', errors === 'checked' ? `return ${call}` : lines(logged, 'return nil'));
    return lines('var group errgroup.Group', eachMessage(`msg := msg\ngroup.Go(${task})`), 'return group.Wait()');
  }
  const failures = errors === 'checked' && 'failures := make(chan error, len(batch))';
  const work = failures ? onError(call, 'failures <- err') : logged;
  const check = lines(failures && block('if len(failures) > 0', 'return <-failures'), 'return nil');
  const finish = (start: string, join: string, first: string) => {
    if (wait === 'none') return lines(failures, start, check);
    if (!wait.startsWith('timed')) return lines(failures, start, wait === 'first' ? first : join, check);
    const waiter = lines('done := make(chan struct{})', goroutine(lines(join, 'close(done)')));
    return lines(failures, start, waiter, waitFor(wait, seconds, '<-done', check));
  };
  switch (through) {
    case 'tasks': {
      const start = lines(
        'finished := make(chan struct{}, len(batch))',
        spawnEach('', lines(work, 'finished <- struct{}{}')),
      );
      return finish(start, block('for range batch', '<-finished'), '<-finished');
    }
    case 'latch': {
      // A goroutine that counts itself may not have run when Wait is called.
      const [outside, inside] = wait === 'first' ? ['', 'wg.Add(1)'] : ['wg.Add(1)', ''];
      return finish(
        lines('var wg sync.WaitGroup', spawnEach(outside, lines(inside, 'defer wg.Done()', work))),
        'wg.Wait()',
        'wg.Wait()',
      );
    }
    case 'semaphore': {
      const acquire = 'slots <- struct{}{}';
      const start = lines(
        'slots := make(chan struct{}, 4)',
        spawnEach(acquire, lines('defer func() { <-slots }()', work)),
      );
      return finish(start, block('for slot := 0; slot < cap(slots); slot++', acquire), acquire);
    }
    case 'queue': {
      const worker = goroutine(lines('defer wg.Done()', block('for msg := range queue', work)));
      const start = lines(
        'var wg sync.WaitGroup',
        'queue := make(chan kafka.Message, len(batch))',
        block('for index := 0; index < 2; index++', lines('wg.Add(1)', worker)),
        eachMessage('queue <- msg'),
        'close(queue)',
      );
      return finish(start, 'wg.Wait()', block('for len(queue) > 0', 'time.Sleep(100 * time.Millisecond)'));
    }
  }
}

function buffer(loop: Loops['buffer']): string {
  const flush = onError('w.processBatch(ctx, batch)', onFailure(loop.onFailure, ''));
  const commitAll = commit('batch...');
  const ordered = { after: lines(flush, commitAll), before: lines(commitAll, flush), each: flush }[loop.commit];
  const onExit = { close: '', flush: lines(onError('w.processBatch(ctx, batch)'), commitAll), commit: commitAll }[
    loop.onExit
  ];
  const body = lines(
    fetch(undefined, lines(onExit && 'ctx := context.Background()', onExit, 'return err')),
    'batch = append(batch, msg)',
    block('if len(batch) >= 2', lines(ordered, 'batch = nil')),
    loop.commit === 'each' && commit('msg'),
  );
  return lines('var batch []kafka.Message', block('for', body));
}

function workers(loop: Loops['workers'], call: string): string {
  const work = onError(call, lines(log('processing failed'), loop.onFailure === 'skip' ? 'continue' : 'return'));
  const after = loop.commit === 'after' && onError('reader.CommitMessages(ctx, msg)', 'return');
  const worker = goroutine(block('for msg := range inbox', lines(work, after)));
  return lines(
    'inbox := make(chan kafka.Message, 64)',
    'defer close(inbox)',
    loop.count === 'one' ? worker : block('for index := 0; index < 4; index++', worker),
    block('for', lines(fetch(), loop.commit === 'before' && commit('msg'), 'inbox <- msg')),
  );
}

function loopOf(program: Program, steps: GoSteps): string {
  const { loop } = program;
  const call = steps.call();
  const processBatch = (body: string) =>
    steps.unit.method('processBatch(ctx context.Context, batch []kafka.Message) error', body);
  switch (loop.part) {
    case 'single':
      return single(loop, call);
    case 'batch':
      return batch(loop, call);
    case 'fan-out':
      processBatch(fanOut(loop, call, timeLimitOf(program, loop)));
      return batches(lines(onError('w.processBatch(ctx, batch)'), commit('batch...')));
    case 'buffer':
      processBatch(lines(eachMessage(onError(call)), 'return nil'));
      return buffer(loop);
    case 'workers':
      return workers(loop, call);
  }
}

export function printGo(program: Program): string {
  const steps = new GoSteps(program);
  steps.unit.method('Run(ctx context.Context, reader *kafka.Reader) error', loopOf(program, steps));
  const main = code`
    func main() {
        ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
        defer stop()
        reader := kafka.NewReader(kafka.ReaderConfig{
            Brokers: []string{"localhost:9092"},
            GroupID: "orders-writer",
            Topic:   "orders",
            ${'commit' in program.loop && program.loop.commit === 'background' ? 'CommitInterval: time.Second,' : ''}
        })
        defer reader.Close()
        ${onError('newOrdersWorker(storage.Open("orders")).Run(ctx, reader)', 'log.Print(err)')}
    }`;
  const text = paragraphs(steps.unit.print(), ...steps.declarations, main);
  const imports = Object.entries(IMPORTS).flatMap(([name, path]) => (text.includes(`${name}.`) ? [`\t"${path}"`] : []));
  return `package main\n\nimport (\n${lines(...imports)}\n)\n\n${text.replaceAll('    ', '\t')}\n`;
}
