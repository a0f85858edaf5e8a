import type { Consumer } from '../../kafka/consumer/consumer';
import type { Fix } from '../../report/finding';
import type { Intent } from '../../report/intent';
import type { Mode } from '../../report/verdict';
import { acceptance, type ApplicationFacts } from '../facts';

export const declaring = ({ head, poll }: Consumer, mode: Mode): Intent => ({
  to: 'comment',
  at: (head ?? poll).at,
  text: `oncewise: ${mode}`,
});

export const declaration = (facts: ApplicationFacts, consumer: Consumer, mode: Mode): Fix[] =>
  acceptance(facts, `Declare this consumer ${mode}`, declaring(consumer, mode));
