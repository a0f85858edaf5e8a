// expect: commit-off-by-one
// fixed
import { Consumer, EachMessagePayload } from 'kafkajs';
export function acker(consumer: Consumer) {
  return async ({ topic, partition, message }: EachMessagePayload) => {
    await consumer.commitOffsets([{ topic, partition, offset: message.offset }]);
  };
}
