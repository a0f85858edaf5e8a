// Protobuf schemas with history: a whole check beside `buf breaking`, and a keystroke beside one in Avro.
import { ok } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { JsonReport } from '../server/src/cli/formats/json';
import { cli, node, race, run } from './commands';
import { keystrokes, withServer } from './editing';
import { percentile, time, times, type Row } from './figures';
import { schema, typingPlace } from './programs';
import { commitVersions, scratchFolder } from './workspaces';

const FILES = 1000;
const COMMITS = 5;
const KEYSTROKES = 100;

const money = 'syntax = "proto3";\npackage common;\nmessage Money {\n  string currency = 1;\n  int64 cents = 2;\n}\n';

/** Each version has one more field. */
function proto(index: number, version: number): string {
  const extras = Array.from(
    { length: 10 + version },
    (_, extra) => `  // Note ${extra}.\n  string note_${extra} = ${extra + 6};\n`,
  );
  return `syntax = "proto3";
package shop${index};
import "common/money.proto";
import "google/protobuf/timestamp.proto";

message Event${index} {
  string event_id = 1;
  google.protobuf.Timestamp occurred_at = 2;
  common.Money total = 3;
  repeated Line lines = 4;
  State state = 5;
${extras.join('')}
  message Line {
    string sku = 1;
    int32 count = 2;
  }
}

enum State {
  STATE_UNSPECIFIED = 0;
  STATE_OPEN = 1;
}
`;
}

const nameOf = (index: number): string => `shop${index}/event.proto`;

/** Every commit changes every file. So does the work tree, in one file out of `changesEvery`. */
function generate(changesEvery: number): string {
  const folder = scratchFolder();
  const indexes = Array.from({ length: FILES }, (_, index) => index);
  commitVersions(folder, COMMITS, (version) => ({
    ...Object.fromEntries(indexes.map((index) => [nameOf(index), proto(index, version)])),
    'common/money.proto': money,
    'order.avsc': schema(version),
    '.oncewise.json': '{ "schemas": [{ "files": "**/*.proto" }] }',
    'buf.yaml': 'version: v2\nbreaking:\n  use: [WIRE_JSON]\n',
  }));
  execFileSync('git', ['reset', '--quiet', '--hard'], { cwd: folder });
  for (const index of indexes) {
    if (index % changesEvery === 0) writeFileSync(path.join(folder, nameOf(index)), proto(index, COMMITS));
  }
  return folder;
}

export async function besideBuf(buf: string | undefined, runs: number): Promise<Row[]> {
  const rows = [];
  for (const changesEvery of [100, 1]) {
    const folder = generate(changesEvery);
    const check = node(folder, cli, 'check', '--format', 'json');
    const { schemas } = JSON.parse(run(check).stdout) as JsonReport;
    ok(
      schemas.filter(({ status }) => status === 'changed').length === FILES / changesEvery,
      'The changes are not all seen.',
    );
    const peers = buf ? [{ cwd: folder, program: buf, args: ['breaking', '--against', '.git#branch=main'] }] : [];
    const [own = NaN, other] = await race([check, ...peers], runs);
    rows.push({
      'Changed files': `${FILES / changesEvery} of ${FILES}`,
      '`check`': time(own),
      ...(other && { '`buf breaking`': time(other), 'Speed-up (goal: 1x)': times(other / own) }),
    });
  }
  return rows;
}

export async function schemaKeystrokes(): Promise<Row[]> {
  const folder = generate(FILES);
  const files = { 'order.avsc': schema(COMMITS), [nameOf(0)]: `// ${typingPlace}\n${proto(0, COMMITS)}` };
  const rows = [];
  for (const [name, text] of Object.entries(files)) {
    const taken = await withServer(folder, async (server) => {
      const open = await server.open(path.join(folder, name), text);
      await server.scanned;
      await open.lenses();
      return keystrokes(open, KEYSTROKES);
    });
    rows.push({ File: name, Median: time(percentile(taken, 50)), '95th percentile': time(percentile(taken, 95)) });
  }
  return rows;
}
