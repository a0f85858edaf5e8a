import colours from 'picocolors';
import { unknownRuleMessage } from '../config/suggestion';
import { unfolded, type LessonLanguage } from '../lesson/editions';
import { Lesson, type Section } from '../lesson/lesson';
import { modes } from '../report/verdict';
import { rulesById } from '../rules/catalog';
import { editionFolder } from '../workspace/installation';
import { resolvePath } from '../workspace/paths';
import { languageIn } from './reader-language';
import { UsageError } from './terminal';

const exactlyOnce = /^(?:exactly[- _]?once(?:[- _]semantics)?|eos)$/i;

function paragraphsOf(section: Section | undefined): string[] {
  if (!section) return [];
  return [
    colours.bold(section.title),
    unfolded(section.body).trim(),
    colours.dim(`Lesson: ${section.file}#${section.anchor}`),
  ];
}

function ruleList(): string {
  const lines = [...rulesById.values()].map(
    ({ id, severity, summary }) => `${colours.bold(id)} (${severity})\n  ${summary}`,
  );
  return lines.join('\n');
}

/** The text for a rule or a delivery mode; the list of rules if neither is named. */
export function explain(subject: string | undefined, language?: LessonLanguage): string {
  if (subject === undefined) return `${ruleList()}\n`;
  const lesson = new Lesson(editionFolder(language ?? languageIn(resolvePath('.')) ?? 'csharp'));
  if (exactlyOnce.test(subject)) {
    const sections = [lesson.forMode('effectively-once'), lesson.forRule('offsets-outside-transaction')];
    return `${['What Kafka calls exactly-once, Oncewise calls effectively-once.', ...sections.flatMap(paragraphsOf)].join('\n\n')}\n`;
  }
  const mode = modes.find((candidate) => candidate === subject);
  if (mode) return `${paragraphsOf(lesson.forMode(mode)).join('\n\n')}\n`;

  const rule = rulesById.get(subject);
  if (!rule) throw new UsageError(`${unknownRuleMessage(subject)} "oncewise explain" lists the rules.`);
  const head = `${colours.bold(rule.id)} (${rule.severity})\n${rule.summary}\n${rule.remedy}`;
  return `${[head, ...paragraphsOf(lesson.forRule(rule.id))].join('\n\n')}\n`;
}
