import { callbackApi } from './node/callback-api';
import { CallbackClients } from './node/callback-clients';
import type { ClientProfile } from './profile';

export const nodeRdkafka: ClientProfile = {
  ...callbackApi,
  id: 'node-rdkafka',
  namespaces: ['node-rdkafka'],
  extension: () => new CallbackClients(nodeRdkafka, false),
};
