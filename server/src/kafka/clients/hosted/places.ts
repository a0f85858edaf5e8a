import type { Span } from '../../../report/span';
import type { Project } from '../../model/hosted/description';

/** The first line of a declaration or a decorator, which is where a verdict or a finding about it goes. */
export function headOf({ index }: Project, at: Span): Span {
  const length = index.modules.derive(at, (text) => (text.split('\n', 1)[0] ?? '').trimEnd().length);
  return { ...at, end: at.start + length };
}
