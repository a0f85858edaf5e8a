import { expect, test } from 'vitest';
import { canSpell, piecesInCode, piecesInSettings } from '../../server/src/topics/spelling';

const spells = (code: string, settings = '') =>
  canSpell('eu.order-events-2', {
    pieces: () => [piecesInCode(code), piecesInSettings(settings)],
    matches: (pattern) => pattern.test(code) || pattern.test(settings),
  });

test.each<[string, string?]>([
  ['Send("eu.order-events-2")'],
  ['Send(Topic.EU_ORDER_EVENTS.name())'],
  ['Send("eu" + "." + "order-event" + "s-" + 2)'],
  ['String.format("%s.order-events-%d", "EU", 2)'],
  ['send(`${region}.order-events-2`)', 'region: ${REGION:eu}'],
  ['Send($"eu.{nameof(OrderEvents)}")'],
])('%s can spell a name', (code, settings) => expect(spells(code, settings)).toBe(true));

test.each([
  'Send("us.order-events-2")',
  'Log("in the eu an order has events")',
  ' * producer.send("eu.order-events-2");',
  'var eu = order.events;',
])('%s cannot', (code) => expect(spells(code)).toBe(false));
