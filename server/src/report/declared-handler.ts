/** What a user says, in `.oncewise.json`, of a wrapper from outside the workspace that runs the loop and calls handlers. */

export const commitTimes = ['after-handler', 'before-handler'] as const;
export const failureHandlings = ['dead-letter', 'skip', 'retry', 'stop'] as const;

/** It has `implements` and `method`, or else `annotation`. */
export interface DeclaredHandler {
  readonly implements?: string;
  readonly method?: string;
  readonly annotation?: string;
  /** Until both of these are given, the mode is unknown. */
  readonly commits?: (typeof commitTimes)[number];
  readonly onFailure?: (typeof failureHandlings)[number];
}

export const qualifiedNameOf = (entry: DeclaredHandler): string => entry.implements ?? entry.annotation ?? '';

/** The name as code writes it: `Consumes` for `Acme.Bus.ConsumesAttribute`. */
export const shortNameOf = (entry: DeclaredHandler): string =>
  qualifiedNameOf(entry)
    .replace(/^.*[./]/, '')
    .replace(entry.annotation ? /(?<=.)Attribute$/ : /<.*/, '');
