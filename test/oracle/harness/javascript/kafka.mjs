// KafkaJS's consumer on one partition: it fetches from the last resolved offset, and commits after each batch.
const RESTARTS = 2;

class Consumer {
  resolved = 0;
  isRunning = true;

  constructor(run) {
    this.trial = run;
  }

  async connect() {}
  async subscribe() {}

  async disconnect() {
    this.isRunning = false;
  }

  seek({ offset }) {
    this.resolved = Number(offset);
  }

  async commitOffsets([{ offset }]) {
    this.trial.note('commit', offset);
  }

  async run(options) {
    void this.consume(options);
  }

  async consume({ autoCommit = true, eachMessage, eachBatch }) {
    const commit = async () => autoCommit && this.trial.note('commit', this.resolved);
    const resolveOffset = (offset) => (this.resolved = Number(offset) + 1);
    for (let failures = 0; this.isRunning && this.resolved < 4 && failures <= RESTARTS;) {
      await this.trial.sleep(1);
      const offsets = [this.resolved, this.resolved + 1].filter((offset) => offset < 4).map(String);
      const messages = offsets.map((offset) => ({ offset, key: 'order', value: offset }));
      try {
        if (eachBatch) {
          for (const offset of offsets) this.trial.reach('hand-over', offset);
          const batch = { messages, lastOffset: () => offsets.at(-1) };
          await eachBatch({ batch, resolveOffset, commitOffsetsIfNecessary: commit, isRunning: () => this.isRunning });
        }
        for (const message of eachMessage ? messages : []) {
          if (!this.isRunning) break;
          this.trial.reach('hand-over', message.offset);
          await eachMessage({ topic: 'orders', partition: 0, message });
          resolveOffset(message.offset);
        }
      } catch {
        failures++;
      }
      await commit();
    }
  }
}

export const kafkaFor = (run) =>
  class {
    consumer = () => new Consumer(run);
  };
