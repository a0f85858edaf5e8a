import { confluentDotnet } from './confluent-dotnet';
import { confluentJs, confluentJsCallbacks } from './confluent-js';
import { confluentGo } from './go/confluent-go';
import { franzGo } from './go/franz-go';
import { kafkaGo } from './go/kafka-go';
import { sarama } from './go/sarama';
import { fastStream } from './hosted/faststream/faststream';
import { profileOf } from './hosted/framework-profile';
import { cloudStream } from './hosted/jvm/cloud-stream';
import { kafkaStreams } from './hosted/jvm/kafka-streams';
import { micronaut } from './hosted/jvm/micronaut';
import { smallRye } from './hosted/jvm/smallrye';
import { kafkaFlow } from './hosted/kafkaflow/kafkaflow';
import { massTransit } from './hosted/masstransit/masstransit';
import { nestjs } from './hosted/nestjs/nestjs';
import { kafkaClients } from './kafka-clients/profile';
import { kafkajs } from './kafkajs';
import { nodeRdkafka } from './node-rdkafka';
import type { ClientProfile } from './profile';
import { aiokafka } from './python/aiokafka';
import { confluentPython } from './python/confluent-python';
import { kafkaPython } from './python/kafka-python';
import { springKafka } from './spring-kafka/profile';

export const profiles: readonly ClientProfile[] = [
  confluentDotnet,
  kafkaClients,
  springKafka,
  kafkajs,
  confluentJs,
  nodeRdkafka,
  confluentJsCallbacks,
  confluentPython,
  kafkaPython,
  aiokafka,
  kafkaGo,
  sarama,
  confluentGo,
  franzGo,
  ...[nestjs, kafkaFlow, massTransit, fastStream, cloudStream, kafkaStreams, smallRye, micronaut].map(profileOf),
];
