import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SearchResults } from '../../server/src/frontends/search-results';
import { WordFilter } from '../../server/src/frontends/word-filter';

test('a filter never rules out a word that its text has', () => {
  const text = fc.string({ unit: 'binary' });
  fc.assert(fc.property(text, text, text, (head, word, tail) => new WordFilter(head + word + tail).mayHave(word)));
});

test('a filter rules out a word that its text lacks', () =>
  expect(new WordFilter('class OrderHandler : IHandler {}').mayHave('PaymentConsumer')).toBe(false));

test('a word is found in a file that gains it after many searches', () => {
  const results = new SearchResults();
  for (let count = 0; count < 50; count++) results.has(0, 'class Order {}', `Word${count}`);
  results.forget(0);
  expect(results.has(0, 'class Payment {}', 'Payment')).toBe(true);
});
