// Writes a program's parts once for all languages that have exceptions.
import {
  timeLimitOf,
  type Loop,
  type Loops,
  type Program,
  type Reaction,
  type Step,
  type Steps,
  type Wait,
} from '../parts';
import type { Dialect, Waitable } from './dialect';
import { lines } from './text';

/** Writes the steps further in. It is called once, in the class where they belong. */
type Inner = () => string;

export function compose(program: Program, to: Dialect): string {
  const from = (index: number): string => {
    const step = program.steps[index];
    const text = step ? printStep(to, step, () => from(index + 1)) : to.write('save');
    // The part around this one is written next.
    to.timeLimit = timeLimitOf(program, program.steps[index - 1] ?? program.loop);
    return text;
  };
  return `${printLoop(to, program.loop, from(0))}\n`;
}

function printStep(to: Dialect, step: Step, inner: Inner): string {
  switch (step.part) {
    case 'helper':
      if (step.home === 'method') return to.extract('process', inner());
      return to.throughField(handlerClass(to, 'OrderService', inner, false), 'class');
    case 'filter':
      return to.when(to.words.hasValue, inner());
    case 'second-write':
      return step.order === 'after' ? lines(inner(), to.write('index')) : lines(to.write('index'), inner());
    case 'catch': {
      const guard = (call: string) =>
        step.then === 'ignore-stop'
          ? to.guard({ call, fail: to.log('interrupted'), only: 'stop' })
          : to.guard({ call, fail: react(to, step.then, true) });
      if (step.shape === 'direct') return guard(inner());
      return to.callWithAction(to.define('guarded', 'action', guard(to.runAction)), inner());
    }
    case 'status': {
      const body = to.guard({
        call: lines(inner(), to.statement(`return ${to.words.true}`)),
        fail: lines(to.log('attempt failed'), to.statement(`return ${to.words.false}`)),
      });
      const call = to.call(to.define('tryStore', 'record', body, true), 'record');
      return step.then === 'ignore' ? to.statement(call) : to.when(to.not(call), react(to, step.then, false));
    }
    case 'retry':
      if (step.form === 'recursive') return recursiveRetry(to, step, inner());
      if (step.shape === 'higher-order') {
        return to.callWithAction(to.define('withRetries', 'action', retry(to, step, to.runAction)), inner());
      }
      return step.form === 'flag' ? retry(to, step, inner()) : to.extract('storeWithRetries', retry(to, step, inner()));
    case 'start': {
      const started = to.start(step.by, inner(), step.wait !== 'none');
      return to.ownScope(lines(started.code, waitFor(to, started, step.wait)));
    }
    case 'signal':
      return to.ownScope(signal(to, step, inner()));
    case 'dispatch':
      return dispatch(to, step, inner);
  }
}

function react(to: Dialect, reaction: Reaction, isInCatch: boolean): string {
  switch (reaction) {
    case 'rethrow':
      return lines(to.log('not stored'), to.raise(isInCatch ? 'again' : 'new'));
    case 'wrap':
      return to.raise(isInCatch ? 'wrapped' : 'new');
    case 'dead-letter':
    case 'fallback':
      return to.write(reaction);
    case 'swallowed-dead-letter':
      return to.guard({ call: to.write('dead-letter'), fail: to.log('no dead letter'), variable: 'second' });
    case 'logged-dead-letter':
      return to.extract('sendToDeadLetters', to.log('dead letter'));
    case 'log':
    case 'ignore':
      return to.log('not stored');
  }
}

const lastAttempt = (to: Dialect, { then }: Steps['retry']) =>
  lines(react(to, then, true), then !== 'rethrow' && to.statement('return'));

function retry(to: Dialect, step: Steps['retry'], work: string): string {
  const attempt = to.names.fresh('attempt');
  const call = lines(work, to.statement('return'));
  const fail = lines(to.log('attempt failed'), to.backOff());
  if (step.form === 'endless') return to.loopWhile(to.words.true, to.guard({ call, fail }));
  if (step.form === 'fall-through') {
    return lines(to.loopAttempts(attempt, to.guard({ call, fail })), react(to, step.then, false));
  }
  if (step.form === 'counted') {
    const giveUp = to.when(`${attempt} == 3`, lastAttempt(to, step));
    return to.loopAttempts(attempt, to.guard({ call, fail: lines(giveUp, to.backOff()) }));
  }
  const stored = to.names.fresh('stored');
  const body = to.guard({
    call: lines(work, to.statement(`${stored} = ${to.words.true}`)),
    fail: lines(to.statement(`${attempt} += 1`), fail),
  });
  return lines(
    to.declare(stored, to.words.false),
    to.declare(attempt, '0'),
    to.loopWhile(`${to.not(stored)} ${to.words.and} ${attempt} < 3`, body),
    to.when(to.not(stored), react(to, step.then, false)),
  );
}

function recursiveRetry(to: Dialect, step: Steps['retry'], work: string): string {
  const name = to.define('storeOrRetry', 'attempt', (self) => {
    const again = to.statement(to.call(self, 'attempt', 'tries + 1'));
    return to.guard({ call: work, fail: lines(to.when('tries >= 3', lastAttempt(to, step)), to.backOff(), again) });
  });
  return to.statement(to.call(name, 'attempt', '1'));
}

function waitFor(to: Dialect, { join, throwing, testing }: Waitable, wait: Wait): string {
  const tested = (then: string) => lines(testing?.before, to.when(testing?.expired ?? '', then));
  const checked = () => lines(tested(to.raise('timeout')), testing?.after);
  const caught = () =>
    throwing
      ? to.guard({ call: throwing, fail: to.log('still running'), only: 'timeout' })
      : tested(to.log('still running'));
  switch (wait) {
    case 'none':
      return '';
    case 'join':
    case 'first':
      return join;
    case 'timed-throws':
      return throwing ?? checked();
    case 'timed-checked':
      return testing ? checked() : (throwing ?? join);
    case 'timed-unchecked':
      return testing?.ignored ?? caught();
    case 'timed-caught':
      return caught();
  }
}

function signal(to: Dialect, step: Steps['signal'], work: string): string {
  const name = to.names.fresh('done');
  const future = step.through === 'future' || step.by === 'queue' ? to.future(name) : undefined;
  const done = future ?? to.event(name);
  // An event carries no failure, so that travels beside it.
  const errors = step.when === 'outcome' && !future ? to.errors(to.names.fresh('failures')) : undefined;
  const fail = to.log('background work failed');
  const body = to.guard(
    {
      before: { call: lines(done.set, work), fail },
      success: { call: lines(work, done.set), fail },
      finally: { call: work, fail, always: done.set },
      outcome: future
        ? { call: lines(work, done.set), fail: future.fail }
        : { call: work, fail: errors?.add, always: done.set },
    }[step.when],
  );
  const start = step.by === 'queue' ? to.enqueue(name, body) : to.launch(step.by, body);
  return lines(done.create, errors?.create, start, waitFor(to, done, step.wait), errors?.check);
}

function handlerClass(to: Dialect, name: string, inner: Inner, hasInterface: boolean): string {
  const outer = to.unit;
  const unit = (to.unit = { name: to.names.fresh(name), fields: new Set(), setup: new Set(), methods: [] as string[] });
  const body = inner();
  unit.methods.unshift(to.method({ name: 'handle', takes: 'record', body, isPublic: true }));
  to.declarations.add(to.handlerClass(to.unit, hasInterface));
  to.unit = outer;
  return unit.name;
}

function dispatch(to: Dialect, { through }: Steps['dispatch'], inner: Inner): string {
  if (through === 'callback' || through === 'middleware') {
    return to.throughCallback(to.define('onOrder', 'record', inner()), through === 'middleware');
  }
  const orders = handlerClass(to, 'OrderHandler', inner, true);
  if (through === 'decorator') return to.throughField(orders, through);
  // Every record is an order, so this second implementation never runs. `truth.ts` runs a program that does as it does.
  const refunds = handlerClass(to, 'RefundHandler', () => to.write('save'), true);
  return through === 'map' ? to.throughMap(orders, refunds) : to.throughField(orders, through);
}

function onFailure(to: Dialect, policy: Loops['single']['onFailure'], call: string): string {
  if (policy === 'escape') return call;
  const then = { leave: to.leave('failure'), seek: to.seekBack, skip: '' }[policy];
  return to.guard({ call, fail: lines(to.log('processing failed'), then) });
}

function printLoop(to: Dialect, loop: Loop, work: string): string {
  switch (loop.part) {
    case 'single': {
      const commit = to.commitRecord(loop.commit);
      const ordered = loop.commit === 'before' || loop.commit === 'auto' ? lines(commit, work) : lines(work, commit);
      const body = loop.commit === 'finally' ? to.guard({ call: work, always: commit }) : ordered;
      return to.file({
        loop: to.pollRecords(onFailure(to, loop.onFailure, body), loop.commit),
        commit: loop.commit,
        onExit: loop.onExit === 'commit' ? to.commitAll() : '',
      });
    }
    case 'batch': {
      const onStop = { finish: '', leave: to.leave('stop'), break: to.statement('break') }[loop.onStop];
      const each = lines(
        onStop && to.when(to.words.stopping, onStop),
        work,
        loop.commit === 'inside' && to.commitAll(),
      );
      const body = lines(
        loop.commit === 'before' && to.commitAll(),
        to.loopBatch(each),
        loop.commit === 'after' && to.commitAll(),
      );
      return to.file({ loop: to.pollBatches(onFailure(to, loop.onFailure, body)), commit: 'after' });
    }
    case 'fan-out': {
      const call = to.call(to.define('processBatch', 'batch', fanOut(to, loop, work)), 'batch');
      return to.file({ loop: to.pollBatches(lines(to.statement(call), to.commitAll())), commit: 'after' });
    }
    case 'buffer':
      return buffered(to, loop, work);
    case 'workers': {
      const early = loop.commit === 'before' ? to.commitRecord('after') : '';
      const fail = lines(to.log('processing failed'), loop.onFailure === 'leave' && to.statement('return'));
      const body = (commit: string) => to.guard({ call: lines(work, !early && commit), fail });
      return to.file({ loop: to.pollIntoQueue(loop.count === 'one' ? 1 : 4, early, body), commit: 'after' });
    }
  }
}

function fanOut(to: Dialect, loop: Loops['fan-out'], work: string): string {
  if (loop.through === 'parallel') return to.inParallel(work, loop.errors);
  if (loop.through === 'tasks') {
    const tasks = to.startAll(work, loop);
    return lines(tasks.code, waitFor(to, tasks, loop.wait));
  }
  const errors = loop.errors === 'checked' ? to.errors('errors') : undefined;
  const guarded = (always?: string) => to.guard({ call: work, fail: errors?.add ?? to.log('not stored'), always });
  const finish = (start: string, all: Waitable) =>
    lines(errors?.create, start, waitFor(to, all, loop.wait), errors?.check);
  if (loop.through === 'queue') {
    const queue = to.queueAll(guarded(), loop.wait);
    return finish(queue.code, queue);
  }
  const semaphore = loop.through === 'semaphore' ? to.semaphore(loop.wait === 'first') : undefined;
  const all = semaphore ?? to.latch(loop.wait === 'first');
  return finish(lines(all.create, to.loopBatch(lines(semaphore?.acquire, to.launch('pool', guarded(all.set))))), all);
}

function buffered(to: Dialect, loop: Loops['buffer'], work: string): string {
  const flush = to.statement(to.call(to.define('flush', 'batch', to.loopBatch(work)), 'batch'));
  const commit = to.commitAll();
  const ordered = { after: lines(flush, commit), before: lines(commit, flush), each: flush }[loop.commit];
  const body = lines(
    to.buffer.add,
    to.when(to.words.batchIsFull, lines(onFailure(to, loop.onFailure, ordered), to.buffer.clear)),
    loop.commit === 'each' && to.commitRecord('after'),
  );
  return to.file({
    loop: lines(to.buffer.create, to.pollRecords(body, 'after')),
    commit: 'after',
    afterLoop: { close: '', flush: lines(flush, commit), commit }[loop.onExit],
  });
}
