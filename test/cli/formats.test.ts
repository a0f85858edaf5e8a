import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { merge, type Analysis } from '../../server/src/analysis/results';
import { codeFrame } from '../../server/src/cli/formats/code-frame';
import { formatGithub } from '../../server/src/cli/formats/github';
import { formatMarkdown } from '../../server/src/cli/formats/markdown';
import { formatPretty } from '../../server/src/cli/formats/pretty';
import { sarifLog } from '../../server/src/cli/formats/sarif';
import { Places } from '../../server/src/cli/places';
import type { Finding } from '../../server/src/report/finding';
import { Lines } from '../../server/src/workspace/lines';

const file = '/shop/a b,c/Worker.cs';
const linesOf = (text: string): Lines => new Lines({ read: () => text });
const places = new Places(linesOf('first\r\n\tSave(x);\r\n'), '/shop');
const at = { file, start: 8, end: 12 };

function analysisWith(message: string) {
  const finding: Finding = {
    rule: 'unawaited-handler',
    severity: 'info',
    message,
    at,
    consumers: [],
    trace: [{ at: { file, start: 0, end: 5 }, note: 'read here' }],
    timeline: [],
    fixes: [{ title: 'Wait', edits: [{ ...at, end: at.start, newText: 'await ' }] }],
  };
  return merge([{ checked: [file], findings: [finding] }]);
}

test('a GitHub annotation stays one command, whatever the names hold', () => {
  expect(formatGithub(analysisWith('100%\n::error::x'), places)).toBe(
    '::notice file=a b%2Cc/Worker.cs,line=2,endLine=2,col=2,endColumn=6,title=oncewise unawaited-handler' +
      '::100%25%0A::error::x%0Aa b,c/Worker.cs:1:1: read here\n',
  );
});

test('SARIF has encoded URIs, the trace and the fix, and no links from names', () => {
  const artifactLocation = { uri: 'a%20b%2Cc/Worker.cs' };
  expect(sarifLog(analysisWith('handlers[0](1)'), places).runs[0]?.results).toMatchObject([
    {
      level: 'note',
      message: { text: String.raw`handlers\[0\](1)` },
      locations: [{ physicalLocation: { artifactLocation, region: { startLine: 2, startColumn: 2, endColumn: 6 } } }],
      relatedLocations: [{ message: { text: 'read here' } }],
      codeFlows: [{ threadFlows: [{ locations: [{ location: { message: { text: 'read here' } } }, {}] }] }],
      fixes: [{ artifactChanges: [{ artifactLocation, replacements: [{ insertedContent: { text: 'await ' } }] }] }],
    },
  ]);
});

test.each([
  ['SARIF', (analysis: Analysis) => JSON.stringify(sarifLog(analysis, places).runs[0]?.invocations)],
  ['GitHub', (analysis: Analysis) => formatGithub(analysis, places)],
  ['Markdown', (analysis: Analysis) => formatMarkdown(analysis, places)],
])('%s names what got no verdict', (_, print) => {
  const output = print(merge([{ unanalysed: [{ at, framework: 'Faust' }], unread: [{ at, reason: 'It is Scala.' }] }]));
  expect(output).toContain('This Faust consumer was not analysed.');
  expect(output).toContain('It is Scala.');
});

test.each([
  ['<img src=x> ![a](b) `c`', '\\<img src=x\\> !\\[a\\](b) \\`c\\`'],
  ['a|b\n# c', String.raw`a\|b\\u000a# c`],
  ['__init__ order_id *x* $y$', String.raw`\_\_init\_\_ order_id \*x\* \$y\$`],
  ['@team #1 https://www.x :fire:', '@&#8203;team #&#8203;1 https:&#8203;//www&#8203;.x :&#8203;fire:'],
])('in Markdown, %j stays text', (name, shown) => {
  expect(formatMarkdown(analysisWith(name), places)).toContain(`: ${shown}\n`);
});

test('control characters reach the terminal as text', () => {
  const output = formatPretty(analysisWith('topic \x1b[2J'), places, picocolors.createColors(false));
  expect(output).toContain(String.raw`topic \u001b[2J`);
});

test('carets line up after tabs and wide characters', () => {
  const text = '\tLog("🙂");\tSave(x);';
  const start = text.indexOf('Save');
  expect(codeFrame({ file, start, end: start + 4 }, linesOf(text))).toEqual({
    line: 1,
    code: 'Log("🙂");    Save(x);',
    carets: '              ^^^^',
  });
});

test('a frame cuts a very long line around the finding', () => {
  const text = `${'a'.repeat(5000)}Save${'b'.repeat(5000)}`;
  expect(codeFrame({ file, start: 5000, end: 5004 }, linesOf(text)).code).toMatch(/^…a{60}Saveb{40}…$/);
});

test.each([
  ['appsettings.json', '"Kafka:Acks": "Leader"', '"Kafka:Acks": "Leader"'],
  ['appsettings.json', '"soon"', '"soon"'],
  ['appsettings.json', '"app:hunter2"', '…'],
  ['appsettings.json', '"Retries": { "Password": "hunter2" }', '"Retries": …'],
  ['client.properties', 'acks = -1', 'acks = -1'],
  ['client.properties', 'acks=1;password=hunter2', 'acks=…'],
  ['application.yml', '"[enable.auto.commit]": false', '"[enable.auto.commit]": false'],
  ['application.yml', 'password=hunter2', 'password…'],
  ['application.yml', 'password:hunter2', 'password…'],
])('in %s, the frame of %s is %s', (name, text, code) => {
  expect(codeFrame({ file: `/shop/${name}`, start: 0, end: text.length }, linesOf(text)).code).toBe(code);
});
