import { isBefore, type Version, type Versions } from '../../../frontends/java/build-files';

/** From each release of Spring Boot on, the Spring for Apache Kafka and the kafka-clients that it manages. */
const managedByBoot: readonly Record<'boot' | 'spring' | 'clients', Version>[] = [
  { boot: [0], spring: [2, 1], clients: [1, 0] },
  { boot: [2, 1], spring: [2, 2], clients: [2, 0] },
  { boot: [2, 2], spring: [2, 3], clients: [2, 3] },
  { boot: [2, 3], spring: [2, 5], clients: [2, 5] },
  { boot: [2, 5], spring: [2, 7], clients: [2, 7] },
  { boot: [2, 6], spring: [2, 8], clients: [3, 0, 0] },
  { boot: [2, 6, 5], spring: [2, 8], clients: [3, 0, 1] },
  { boot: [2, 7], spring: [2, 8], clients: [3, 1, 1] },
  { boot: [3, 0], spring: [3, 0], clients: [3, 3] },
  { boot: [3, 2], spring: [3, 1], clients: [3, 6] },
  { boot: [3, 3], spring: [3, 2], clients: [3, 7] },
  { boot: [3, 4], spring: [3, 3], clients: [3, 8] },
  { boot: [4, 0], spring: [4, 0], clients: [4, 1] },
  { boot: [4, 0, 8], spring: [4, 0, 7], clients: [4, 1] },
  { boot: [4, 1], spring: [4, 1], clients: [4, 2] },
];

function managed(versions: Versions) {
  const boot =
    versions.of(
      'spring-boot-starter-parent',
      'spring-boot-dependencies',
      'org\\.springframework\\.boot',
      'spring-boot-gradle-plugin',
      'spring-boot-starter[\\w-]*',
    ) ?? versions.inVariable('spring-boot.version');
  return boot && managedByBoot.findLast((release) => !isBefore(boot, ...release.boot));
}

export const springKafkaVersion = (versions: Versions): Version | undefined =>
  versions.of('spring-kafka') ?? managed(versions)?.spring;

export function clientsVersion(versions: Versions): Version | undefined {
  const spring = versions.of('spring-kafka');
  const bySpring = spring && managedByBoot.find((release) => !isBefore(release.spring, ...spring.slice(0, 2)));
  return versions.of('kafka-clients', 'kafka_2\\.\\d+', 'kafka-streams') ?? (managed(versions) ?? bySpring)?.clients;
}
