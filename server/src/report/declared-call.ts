/** What the user says of code outside the workspace, in `calls` of `.oncewise.json`. */

export const callBehaviours = ['runs-callback', 'starts-callback', 'waits', 'observes'] as const;

export type CallBehaviour = (typeof callBehaviours)[number];

export interface DeclaredCall {
  /** A qualified name, in which `*` stands for any text. */
  readonly match: string;
  readonly does: CallBehaviour;
}

/** It names something, and has nothing of a call's arguments or a type's parameters. */
export const isCallPattern = /^(?![.*]*$)[^\s()<>]+$/;
