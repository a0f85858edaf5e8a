export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A file's name without its folder and its extension, of which `.schema.json` is one. */
export const stemOf = (file: string): string => fileNameOf(file).replace(/(?:\.schema(?=\.json$))?\.\w+$/, '');

/** The registry's default subject name, such as `orders-value`, which many teams give the file too. */
export const topicInName = (file: string): string | undefined => /^(.+)-(?:key|value)$/.exec(stemOf(file))?.[1];
