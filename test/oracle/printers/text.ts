/** A template whose margin is removed. A value keeps its line's indentation, and an empty one takes its line away. */
export function code(strings: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  const GONE = '\0';
  const margin = /^\n( *)/.exec(strings[0] ?? '')?.[1] ?? '';
  let text = '';
  strings.forEach((literal, index) => {
    text += literal.replaceAll(`\n${margin}`, '\n');
    if (index === values.length) return;
    const indentation = /^ */.exec(text.slice(text.lastIndexOf('\n') + 1))?.[0] ?? '';
    text += String(values[index]).replaceAll(/\n(?=.)/g, `\n${indentation}`) || GONE;
  });
  return text
    .replaceAll(/\n *\0(?=\n)/g, '')
    .replaceAll(GONE, '')
    .trim();
}

export const lines = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join('\n');

export const paragraphs = (...parts: readonly string[]): string => parts.filter(Boolean).join('\n\n');

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** Gives `save`, then `save2`, so that parts can repeat and nest. */
export class Names {
  private readonly uses = new Map<string, number>();

  fresh(name: string): string {
    const use = (this.uses.get(name) ?? 0) + 1;
    this.uses.set(name, use);
    return use === 1 ? name : `${name}${use}`;
  }
}
