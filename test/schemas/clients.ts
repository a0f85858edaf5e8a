import type { Files } from '../workspace/scratch';

/** Programs that put the type `OrderPlaced` on the topic `orders`, or take it off, each as its language does. */

const csharp = (body: string) => `using Confluent.Kafka;
using Google.Protobuf;
class Worker { void Run(string id) { ${body} } }`;

const csharpLoop = (valueType: string, work: string) =>
  csharp(`
    var consumer = new ConsumerBuilder<string, ${valueType}>(new ConsumerConfig { GroupId = "billing" }).Build();
    consumer.Subscribe("orders");
    while (true) { var result = consumer.Consume(); ${work} }`);

export const csharpSender = (valueType: string, value: string): string =>
  csharp(`
    var producer = new ProducerBuilder<string, ${valueType}>(new ProducerConfig()).Build();
    producer.Produce("orders", new Message<string, ${valueType}> { Key = id, Value = ${value} });
    producer.Flush();`);

export const csharpReader = (valueType: string): string => csharpLoop(valueType, 'Ledger.Book(result.Message.Value);');

const java = (body: string) => `import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
class Worker { void run(Properties settings, String id) throws Exception { ${body} } }`;

const go = (body: string) => `package main
import (
  "context"
  "github.com/segmentio/kafka-go"
  "google.golang.org/protobuf/proto"
  pb "example.com/shop/gen"
)
func main() {
  ctx := context.Background()
  ${body}
}`;

const python = (body: string) => `from confluent_kafka import Consumer, Producer
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
import order_pb2
${body}`;

const pythonLoop = (before: string, work: string) =>
  python(`${before}
consumer = Consumer({'group.id': 'billing'})
consumer.subscribe(['orders'])
while True:
    message = consumer.poll(1.0)
    ${work}
    ledger.book(order)
`);

const node = (body: string) => `import { Kafka } from 'kafkajs';
import { OrderPlaced } from './generated/order';
const kafka = new Kafka({ brokers: [] });
${body}`;

export const carriers: Readonly<Record<string, Files>> = {
  'C#, a typed producer': { 'Worker.cs': csharpSender('OrderPlaced', 'new OrderPlaced()') },
  'C#, bytes': { 'Worker.cs': csharpSender('byte[]', 'new OrderPlaced { EventId = id }.ToByteArray()') },
  'C#, a typed consumer': { 'Worker.cs': csharpReader('OrderPlaced') },
  'C#, parsing': {
    'Worker.cs': csharpLoop('byte[]', 'Ledger.Book(OrderPlaced.Parser.ParseFrom(result.Message.Value));'),
  },
  'Java, a builder': {
    'Worker.java': java(`
      KafkaProducer<String, byte[]> producer = new KafkaProducer<>(settings);
      producer.send(new ProducerRecord<>("orders", id, OrderPlaced.newBuilder().setEventId(id).build().toByteArray())).get();`),
  },
  'Java, parsing': {
    'Worker.java': java(`
      KafkaConsumer<String, byte[]> consumer = new KafkaConsumer<>(settings);
      consumer.subscribe(List.of("orders"));
      while (true) for (ConsumerRecord<String, byte[]> record : consumer.poll(timeout)) ledger.book(OrderPlaced.parseFrom(record.value()));`),
  },
  'Go, marshalling': {
    'main.go': go(`writer := &kafka.Writer{Topic: "orders"}
  bytes, _ := proto.Marshal(&pb.OrderPlaced{EventId: "1"})
  writer.WriteMessages(ctx, kafka.Message{Value: bytes})`),
  },
  'Go, unmarshalling': {
    'main.go': go(`reader := kafka.NewReader(kafka.ReaderConfig{Topic: "orders", GroupID: "billing"})
  for {
    message, _ := reader.FetchMessage(ctx)
    var order pb.OrderPlaced
    proto.Unmarshal(message.Value, &order)
    ledger.Book(order)
    reader.CommitMessages(ctx, message)
  }`),
  },
  'Python, bytes': {
    'app.py': python(`producer = Producer({})
producer.produce('orders', value=order_pb2.OrderPlaced(event_id='1').SerializeToString())
producer.flush()`),
  },
  'Python, a serializer': {
    'app.py': python(`serialize = ProtobufSerializer(order_pb2.OrderPlaced, registry)
producer = Producer({})
producer.produce('orders', value=serialize(load(), context))
producer.flush()`),
  },
  'Python, parsing': {
    'app.py': pythonLoop('', 'order = order_pb2.OrderPlaced()\n    order.ParseFromString(message.value())'),
  },
  'Python, a deserializer': {
    'app.py': pythonLoop(
      'read = ProtobufDeserializer(order_pb2.OrderPlaced, {})',
      'order = read(message.value(), context)',
    ),
  },
  'TypeScript, encoding': {
    'app.ts': node(
      `await kafka.producer().send({ topic: 'orders', messages: [{ value: Buffer.from(OrderPlaced.encode(order).finish()) }] });`,
    ),
  },
  'TypeScript, decoding': {
    'app.ts': node(`const consumer = kafka.consumer({ groupId: 'billing' });
await consumer.subscribe({ topic: 'orders' });
await consumer.run({ eachMessage: async ({ message }) => { await ledger.book(OrderPlaced.decode(message.value)); } });`),
  },
};
