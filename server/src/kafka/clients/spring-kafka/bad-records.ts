import { isSettingsFile } from '../../../frontends/java/settings-files';
import type { Intent } from '../../../report/intent';
import type { Span } from '../../../report/span';
import type { BadRecords, WrappedParser } from '../checks/checks';
import { addingKey, pathOf } from './boot-settings';

/** Spring's error handlers never see a record that fails inside the poll, unless its deserializer is wrapped. */

const WRAPPER = 'ErrorHandlingDeserializer';

function wrap({ field, at, entry }: WrappedParser, source: (at: Span) => string): Intent[] | undefined {
  const old = source(at);
  if (!entry) return [{ to: 'replace', at, text: `new ${WRAPPER}<>(${old})` }];
  if (isSettingsFile(at.file)) {
    const delegate = addingKey(at.file, pathOf('consumer', `spring.deserializer.${field}.delegate.class`), old);
    const text = `org.springframework.kafka.support.serializer.${WRAPPER}`;
    // A deployment that fills a placeholder would replace the wrapper.
    return delegate && !old.includes('${') ? [{ to: 'replace', at, text }, ...delegate] : undefined;
  }
  // `props.put(KEY, Parser.class)` is followed by the same call with the delegate's key.
  const call = entry.at && entry.keyAt && source({ ...entry.at, end: entry.keyAt.start }).trimEnd();
  if (!entry.at || !call?.endsWith('.put(')) return undefined;
  return [
    { to: 'replace', at, text: `${WRAPPER}.class` },
    {
      to: 'insertAfter',
      at: entry.at,
      lines: [`${call}${WRAPPER}.${field.toUpperCase()}_DESERIALIZER_CLASS, ${old});`],
    },
  ];
}

export const badRecordsOver = (client: BadRecords): BadRecords => ({
  ...client,
  wrapper: { name: WRAPPER, wrap },
  remedies: [
    ['handleOtherException'],
    ['ContainerStopping'],
    ['SerializationException', 'seek'],
    ['RecordDeserializationException', 'seek'],
  ],
});
