import type { DirectiveComment } from '../report/directive';
import type { Span } from '../report/span';
import { modes, type Mode } from '../report/verdict';
import type { Evaluated } from './application';
import type { Consumer } from './consumer/consumer';

export interface DeclaredMode {
  readonly mode: Mode;
  readonly at: Span;
}

/** The line of code that follows a comment and any others under it. */
function lineBelow({ file, end }: Span, text: string, isComment: (at: Span) => boolean): Span {
  let start = end;
  for (const line of text.slice(end).split('\n')) {
    const code = line.trimStart();
    const at = { file, start: start + line.length - code.length, end: start + line.length };
    if (code.trim() !== '' && !isComment(at)) return at;
    start = at.end + 1;
  }
  return { file, start, end: start };
}

/** The `oncewise: MODE` comment above a consumer's call, loop or function; the nearest wins. */
export function declaredModeOf(
  consumer: Consumer,
  { index }: Evaluated,
  commentsIn: (file: string) => readonly DirectiveComment[],
  isComment: (at: Span) => boolean,
): DeclaredMode | undefined {
  const { poll, loop } = consumer;
  const loops = (loop.around.get(poll) ?? []).flatMap((step) =>
    step.op === 'loop' || step.op === 'each' ? step.at : [],
  );
  const calls = poll.callContext.chain.flatMap((callContext) =>
    [callContext.at ?? [], callContext.fn?.at ?? []].flat(),
  );
  for (const place of [poll.at, ...loops.reverse(), ...calls.reverse()]) {
    for (const { at, text } of commentsIn(place.file)) {
      const [directive, argument] = text.split(':');
      const mode = modes.find((each) => directive?.trim() === 'oncewise' && each === argument?.trim().split(' ')[0]);
      const below = mode && lineBelow(at, index.modules.text(at.file), isComment);
      if (mode && below && below.start <= place.start && place.start <= below.end) return { mode, at };
    }
  }
  return undefined;
}
