import { lineagesOf } from '../../engine/values';
import { Client } from './client';
import type { ClientCall } from './events';

/** The consumers whose group a transaction's offsets are sent for; empty where that cannot be seen. */
export const groupOwnersOf = ({ call }: ClientCall): Client[] =>
  call.args
    .slice(1)
    .flatMap(lineagesOf)
    .flatMap((link) => Client.allIn(link));
