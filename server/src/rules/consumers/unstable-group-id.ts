import { stepName } from '../../kafka/consumer/verdict';
import type { ConsumerFacts } from '../facts';
import type { Rule } from '../rule';
import { settingName, step } from '../wording';

export const unstableGroupId: Rule<ConsumerFacts> = {
  id: 'unstable-group-id',
  severity: 'info',
  summary: 'The group id changes on every start, yet the code commits.',
  remedy: 'Give the group a stable id, or stop committing.',
  *check({ consumer }) {
    const { client, randomGroupAt } = consumer;
    const move = consumer.moves.find(({ call }) => !call.isImplicit);
    if (!randomGroupAt || !move) return;
    yield {
      at: client.settings.get('group.id')?.written?.definition.valueAt ?? randomGroupAt,
      message: `${settingName(client, 'group.id')} is new on every start, so what ${stepName(move)} commits is never read back; give the group a stable id.`,
      trace: [step({ at: randomGroupAt }, 'this differs each time'), step(move, 'this commits under it')],
      timeline: [
        `${stepName(move)} commits offset 42.`,
        'The consumer starts again, as a new group.',
        'That group has no offset, so the reset policy decides.',
      ],
    };
  },
};
