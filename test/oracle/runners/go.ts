import { execute, writeFiles, type Language } from '../language';
import { printGo } from '../printers/go';

/** All programs share a package, since the compiler is started once for each. So their top-level names get a number. */
function inHarness(text: string, index: number): string {
  const [header = '', ...rest] = text.split('\n)\n');
  const body = rest.join('\n)\n');
  const names = [...body.matchAll(/^(?:type|func) (\w+)/gm)].map(([, name]) => name);
  const imports = header
    .replace('github.com/segmentio/kafka-go', 'oracle/kafka')
    .replaceAll(/"(?:os|example\.com\/acme|golang\.org\/x\/sync)\//g, '"oracle/');
  const renamed = body
    .replaceAll(new RegExp(`\\b(${names.join('|')})\\b`, 'g'), `$1_${index}`)
    .replaceAll(/\d+\*time\.Second/g, 'limit($&)')
    .replaceAll('context.WithTimeout(', 'withTimeout(');
  return `${imports}\n)\n${renamed}\nfunc init() { programs[${index}] = main_${index} }\n`;
}

export const go: Language = {
  name: 'go',
  sourceFile: 'main.go',
  project: { 'go.mod': 'module example.com/acme/orders\n\ngo 1.19\n\nrequire github.com/segmentio/kafka-go v0.4.47\n' },
  print: printGo,
  run(texts, folder) {
    writeFiles(folder, Object.fromEntries(texts.map((text, index) => [`program${index}.go`, inHarness(text, index)])));
    // With `faketime`, the runtime's own clock moves only when every goroutine waits.
    const flags = ['-tags=faketime', '-trimpath', '-gcflags=-N -l -dwarf=false', '-ldflags=-s -w'];
    execute(folder, 'go', ['build', ...flags, '-o', 'oracle', '.'], { CGO_ENABLED: '0', GOFLAGS: '', GOPROXY: 'off' });
    // With one processor and no collector, goroutines take turns in the same order every time.
    execute(folder, './oracle', [], { GOMAXPROCS: '1', GOGC: 'off' });
  },
};
