import type { Layout } from '../../../server/src/topics/picture/boxes';
import type { MapGraph } from '../../../server/src/topics/picture/graph';

/** What passes between the extension and the topic map's page. */

export interface Picture {
  readonly graph: MapGraph;
  readonly layout: Layout;
  readonly isOnlyLosing: boolean;
}

export type ToPage = { readonly picture: Picture } | { readonly failure: string };

export type FromPage =
  /** The page has loaded, or its filter has changed. */
  | { readonly kind: 'draw'; readonly isOnlyLosing: boolean }
  | { readonly kind: 'open'; readonly id: string }
  | { readonly kind: 'export' };
