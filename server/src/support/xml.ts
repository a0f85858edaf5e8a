import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';

/** The root of a build file. Undefined if it does not parse, in which case nothing can be built from it either. */
export function rootOfXml(text: string): XmlElement | undefined {
  try {
    return parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root ?? undefined;
  } catch (error) {
    if (error instanceof XmlError) return undefined;
    throw error;
  }
}

/** The elements at the end of a path of names. */
export const elementsAt = (root: XmlElement | undefined, ...path: string[]): XmlElement[] =>
  path.reduce(
    (found, name) =>
      found.flatMap(({ children }) =>
        children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name),
      ),
    root ? [root] : [],
  );

export const textInXml = (root: XmlElement | undefined, ...path: string[]): string | undefined =>
  elementsAt(root, ...path)[0]?.text.trim();

/** The elements of this name at any depth. */
export const elementsNamed = (root: XmlElement | undefined, name: string): XmlElement[] =>
  (root?.children ?? []).flatMap((child) =>
    child instanceof XmlElement ? (child.name === name ? child : elementsNamed(child, name)) : [],
  );
