import { ledger } from 'ledger';
import { on } from './bus.js';

export const topic = 'orders';

// Nothing reads this variable, yet its value registers the handler.
export const stops = [on('placed', async (order) => {
  try {
    await ledger.save(order);
  } catch (error) {
    console.error(error);
  }
})];
