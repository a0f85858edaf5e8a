/**
 * The JVM's clients phrase their fixes once, in Java. This spells those phrases in Kotlin, and gives up on any that
 * still has Java's syntax afterwards.
 */

/** Text whose brackets match, up to three deep. */
const balanced = String.raw`(?:[^()]|\((?:[^()]|\([^()]*\))*\))*`;
const type = String.raw`[A-Z][\w.]*(?:<[^=()]*>)?`;

const pattern = (source: string): RegExp => new RegExp(source, 'gm');

const rewrites: readonly (readonly [RegExp, string | ((...groups: string[]) => string)])[] = [
  // Kotlin has no checked exceptions, so `get()` needs no handlers.
  [
    /^try \{\n([^]*?)\n\} catch \(InterruptedException[^]*?getCause\(\)\);\n\}$/gm,
    (_, body = '') => body.replace(/^\t/gm, ''),
  ],
  [
    pattern(
      String.raw`\.stream\(\)\.collect\(Collectors\.toMap\((\w+) -> (${balanced}?), \1 -> (new \w+\(${balanced}\))(?:, \(\w+, (\w+)\) -> \4)?\)\)`,
    ),
    '.associate { $1 -> $2 to $3 }',
  ],
  [pattern(String.raw`Collections\.singletonMap\((new \w+\(${balanced}\)), `), 'mapOf($1 to '],
  [/\.getContainerProperties\(\)\.setAckMode\(([\w.]+)\)/g, '.containerProperties.ackMode = $1'],
  // A call on an implicit receiver.
  [/^\.(?=\w)/, ''],
  [/Collections\.singleton\(/g, 'setOf('],
  [pattern(String.raw`for \(${type} (\w+) : `), 'for ($1 in '],
  // One clause for each of several types.
  [
    /catch \((\w+(?: \| \w+)+) (\w+)\) (\{[^}]*\})/g,
    (_, types = '', name = '', body = '') =>
      types
        .split(' | ')
        .map((each) => `catch (${each} ${name}) ${body}`)
        .join(' '),
  ],
  [/\bnew (\w+)\(\) \{$/gm, 'object : $1 {'],
  [/@Override\n\t*public void (\w+\(\))/g, 'override fun $1'],
  [/catch \(([\w.]+) (\w+)\)/g, 'catch ($2: $1)'],
  [pattern(String.raw`^(\t*)(?:final )?(?:var|${type}) (\w+) = `), '$1val $2 = '],
  [pattern(String.raw`^(?:static |public )*(${type}) (\w+)\((.*)\) \{$`), 'fun $2($3): $1 {'],
  [pattern(String.raw`(?<=^|^fun \w+\()(${type}) (\w+)(?=$|\))`), '$2: $1'],
  [/\bnew (?=[A-Z])|<>(?=\()|;$/gm, ''],
  [/(?<=[<, ])\?(?=[,>])/g, '*'],
  [/\b([A-Z]\w*)\.class\b/g, '$1::class.java'],
  // An annotation inside another.
  [/(?<== )@(?=[A-Z]\w*\()/g, ''],
  [/ instanceof /g, ' is '],
];

/** A lambda with no braces, a cast, a ternary, an array, a multi-catch, or a declaration that starts with its type. */
const javaSyntax =
  /\) ->|\(\w+ ->|, \w+ ->|\([A-Z]\w*\) \w|\? .* : |= \{"|\[\]|\w \| \w|@Override|\bthrows |\bfor \(.*[;:] |^\t*(?:(?:static|public|void|final|int|long|boolean) |[A-Z]\w*(?:<.*>)? \w+ ?[=(])/m;

export function inKotlin(java: string): string | undefined {
  const text = rewrites.reduce(
    (text, [from, to]) => (typeof to === 'string' ? text.replace(from, to) : text.replace(from, to)),
    java,
  );
  return javaSyntax.test(text.replace(/"(?:[^"\\]|\\.)*"/g, '""')) ? undefined : text;
}
