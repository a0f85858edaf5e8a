import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import { ofKind, type Send } from '../model/events';
import { producersOf } from './producer';

export const transactionalSendsOf = (application: Evaluated): Send[] =>
  producersOf(application).flatMap((producer) => (producer.isTransactional ? ofKind(producer.events, 'send') : []));

export const seesAbortedRecords = ({ client }: Consumer): boolean =>
  client.settings.get('isolation.level')?.value === 'read_uncommitted';
