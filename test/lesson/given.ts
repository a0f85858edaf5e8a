/** An example, after the declaration of each given name that it uses and does not declare itself. */
export function withGiven(given: Readonly<Record<string, string>>, body: string): string {
  const isNeeded = (name: string) =>
    new RegExp(`\\b${name}[.,]`).test(body) && !new RegExp(`\\b${name}(?:, err)? :?= `).test(body);
  return [...Object.entries(given).flatMap(([name, declaration]) => (isNeeded(name) ? declaration : [])), body].join(
    '\n',
  );
}
