// Writes docs/rules.md with `npm run docs`, and otherwise fails if that page is out of date.
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import type { CodeReport } from '../../server/src/analysis/code/code-report';
import { profiles } from '../../server/src/kafka/clients/profiles';
import { Lesson } from '../../server/src/lesson/lesson';
import type { Finding } from '../../server/src/report/finding';
import { codeRules } from '../../server/src/rules/code-rules';
import { historyRules } from '../../server/src/rules/history';
import { runRules, type RuleInfo } from '../../server/src/rules/rule';
import { schemaRules } from '../../server/src/rules/schema-rules';
import { unusedSuppression } from '../../server/src/rules/unused-suppression';
import type { ApplicationSummary } from '../../server/src/topics/summary';
import { lessonFolder } from '../lesson/examples';
import { reportOnCase } from '../support/case-reports';
import { caseFolders, casesOf } from '../support/cases';

const page = `${lessonFolder}/../rules.md`;
const clients = [...new Set(profiles.map(({ id }) => id))];

/** What the rules on history say if every consumer was effectively-once, and every group and JSON property had another name. */
function findingsAfterRenaming(now: ApplicationSummary): Finding[] {
  const before = {
    consumers: now.consumers.map((each) => ({
      ...each,
      mode: 'effectively-once' as const,
      group: each.group && { ...each.group, id: `${each.group.id}-old` },
    })),
    contracts: now.contracts.map(({ shape, ...contract }) => ({
      ...contract,
      shape: { ...shape, properties: shape.properties.map((each) => ({ ...each, wireName: `${each.wireName}Old` })) },
    })),
  };
  return runRules(historyRules, { now, before, against: 'main', findings: [], isShown: () => true });
}

/** The client of the consumer that a finding is about, else the only one of its application. */
function clientOf({ consumers: [poll], at }: Finding, { verdicts, summaries }: CodeReport): string | undefined {
  const consumer = verdicts.find((verdict) => verdict.at.file === poll?.file && verdict.at.start === poll.start);
  const own = summaries.filter(({ files }) => files.includes(at.file));
  const clients = new Set(
    own.flatMap(({ producers, consumers }) => [...producers, ...consumers]).map(({ client }) => client),
  );
  return consumer?.client ?? (clients.size === 1 ? [...clients][0] : undefined);
}

/** By rule and client: whether any finding on the test cases has a fix. */
async function evidence(): Promise<Map<string, boolean>> {
  const seen = new Map<string, boolean>();
  for (const given of caseFolders.flatMap(casesOf)) {
    const report = await reportOnCase(given);
    for (const finding of [...report.findings, ...report.summaries.flatMap(findingsAfterRenaming)]) {
      const key = `${finding.rule} ${clientOf(finding, report)}`;
      seen.set(key, seen.get(key) === true || finding.fixes.length > 0);
    }
  }
  return seen;
}

const table = (head: readonly string[], rows: readonly (readonly string[])[]): string =>
  [head, head.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function ruleTable(rules: readonly RuleInfo[]): string {
  const lesson = new Lesson(lessonFolder);
  const rows = rules.map(({ id, severity, summary, remedy }) => {
    const section = lesson.forRule(id);
    return [section ? `[\`${id}\`](lesson/${section.page}#${section.anchor})` : `\`${id}\``, severity, summary, remedy];
  });
  return table(['Rule', 'Severity', 'Fires when', 'Remedy'], rows);
}

test('docs/rules.md is current', { timeout: 600_000 }, async () => {
  const seen = await evidence();
  const cell = (hasFix: boolean | undefined) => (hasFix === undefined ? '' : hasFix ? 'fix' : 'yes');
  const byClient = [...codeRules, ...historyRules].map(({ id }) => [
    `\`${id}\``,
    ...clients.map((client) => cell(seen.get(`${id} ${client}`))),
  ]);
  const text = `# Rules

This page is generated from the code by \`npm run docs\`. Each rule links to its section of the lesson, and has the
severity shown unless the circumstances or your [configuration](configuration.md) give it another.

## Code

${ruleTable(codeRules)}

## Changes in code

These compare an application with its [git baseline](topics.md#changes-that-break-a-contract).

${ruleTable(historyRules)}

## Schemas

${ruleTable(schemaRules)}

## Comments

${ruleTable([unusedSuppression])}

## Rules by client

The table comes from running every program in \`test/cases\`; for the rules on changes, against a past in which each
consumer was effectively-once, and each group and JSON property had another name. "yes" means that the rule is reported for that client, and "fix" that it also
comes with a quick-fix. An empty cell means that no case shows it: either the client cannot have that fault, or the rule,
which names no client, is untested there.

${table(['Rule', ...clients], byClient)}
`;
  await expect(await format(text, { ...(await resolveConfig(page)), parser: 'markdown' })).toMatchFileSnapshot(page);
});
