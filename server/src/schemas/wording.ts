import type { Rollout } from './settings';

const longestQuote = 80;

export const clip = (text: string): string => (text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text);

export const quote = (name: string): string => `'${clip(name)}'`;

export const listOf = (items: readonly string[], word: 'and' | 'or' = 'and'): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}` : items.join();

export const rolloutAdvice: Record<Rollout, string> = {
  'consumers-first': 'deploy consumers first',
  'producers-first': 'deploy producers first',
  either: 'deploy in any order',
  neither: 'no order of deployment is safe',
};
