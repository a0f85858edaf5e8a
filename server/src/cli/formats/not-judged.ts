import type { Analysis } from '../../analysis/results';
import type { Span } from '../../report/span';

export interface NotJudged {
  readonly kind: 'unanalysed' | 'unread';
  readonly at: Span;
  readonly message: string;
}

/** What concerns Kafka and got no verdict. Every format shows it, so that silence never reads as approval. */
export const notJudgedIn = ({ unanalysed, unread }: Analysis): NotJudged[] => [
  ...unanalysed.map(({ at, framework }): NotJudged => ({
    kind: 'unanalysed',
    at,
    message: `This ${framework} consumer was not analysed.`,
  })),
  ...unread.map(({ at, reason }): NotJudged => ({ kind: 'unread', at, message: reason })),
];
