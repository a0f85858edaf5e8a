import type { Span } from '../../../report/span';
import type { Project } from '../../model/hosted/description';

/** The first line of a declaration or a decorator, which is where a verdict or a finding about it goes. */
export function headOf({ index }: Project, at: Span): Span {
  const [line = ''] = index.source(at).split('\n', 1);
  return { ...at, end: at.start + line.trimEnd().length };
}
