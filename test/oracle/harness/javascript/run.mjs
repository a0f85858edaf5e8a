// Runs each program with its own timers, client and store. `schedules.ts` describes the fields and the trace.
import events from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { setImmediate as promisesHaveSettled } from 'node:timers/promises';
import { compileFunction } from 'node:vm';
import { kafkaFor } from './kafka.mjs';

// Node 20 lacks it.
Promise.withResolvers ??= () => {
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
};

class Run {
  trace = [];
  timers = [];
  now = 0;
  isOver = false;
  stop = () => {};

  constructor(schedule) {
    this.schedule = schedule.split(',');
    this.faultyAttempts = Number(this.schedule[2]);
  }

  setTimeout = (callback, ms = 0) => {
    const timer = { callback, at: this.now + (ms === Number(this.schedule[8]) ? 200 : ms) };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  };

  clearTimeout = (timer) => (this.timers = this.timers.filter((other) => other !== timer));

  sleep = (ms) => new Promise((resolve) => this.setTimeout(resolve, ms));

  note = (kind, offset) => this.isOver || this.trace.push(`${kind}:${offset}`);

  reach(moment, record) {
    if (record === this.schedule[0] && moment === this.schedule[7]) this.stop();
  }

  writer = (kind) => async (_key, record) => {
    const [victim, write] = this.schedule;
    let [ms, fails] = ['10', 'false'];
    if (kind === write) this.reach('write', record);
    if (record === victim && kind === 'rescue') [ms, fails] = this.schedule.slice(5);
    if (record === victim && kind === write && this.faultyAttempts-- > 0) [ms, fails] = this.schedule.slice(3);
    await this.sleep(Number(ms));
    if (fails === 'true') throw new Error('the store is down');
    this.note(kind, record);
  };

  async toEnd(program) {
    const storage = {
      openStore: (name) => ({ save: this.writer(name === 'orders' ? 'save' : 'rescue'), index: this.writer('index') }),
      openDeadLetters: () => ({ publish: this.writer('rescue') }),
    };
    const modules = { 'node:events': events, '@acme/storage': storage, kafkajs: { Kafka: kafkaFor(this) } };
    const ownProcess = { once: (_signal, stop) => (this.stop = stop), exit: () => (this.isOver = true) };
    program((name) => modules[name], ownProcess, { error() {} }, this.setTimeout, this.setTimeout, this.clearTimeout);
    // An endless retry of work that hangs would never end.
    for (let turns = 0; turns < 1000; turns++) {
      await promisesHaveSettled();
      if (!this.timers.length || this.isOver) break;
      const { at, callback } = this.timers.shift();
      this.now = at;
      callback();
    }
    this.isOver = true;
    await promisesHaveSettled();
    return this.trace.join(' ');
  }
}

let run;
// As in Node, it ends the program.
process.on('unhandledRejection', () => (run.isOver = true));

const plans = readFileSync('plan.txt', 'utf8').split('\n');
const lines = [];
for (const [index, text] of JSON.parse(readFileSync('programs.json', 'utf8')).entries()) {
  const program = compileFunction(text, [
    'require',
    'process',
    'console',
    'setTimeout',
    'setImmediate',
    'clearTimeout',
  ]);
  const traces = [];
  for (const schedule of plans[index].split(';')) {
    run = new Run(schedule);
    traces.push(await run.toEnd(program));
  }
  lines.push(traces.join(';'));
}
writeFileSync('traces.txt', lines.join('\n'));
