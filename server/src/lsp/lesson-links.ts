import type { Command } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { sourceKindOf } from '../frontends/catalog';
import { lessonLanguageOf, type LessonLanguage } from '../lesson/editions';
import type { Lesson, Section } from '../lesson/lesson';
import { openLessonCommand, type InitializationOptions } from './protocol';

/** Settings files are Spring's or .NET's, and the sections on schemas are the same in every edition. */
const languageOf = (source: string): LessonLanguage =>
  lessonLanguageOf(sourceKindOf(source)?.id) ?? (/\.(?:properties|ya?ml)$/.test(source) ? 'java' : 'csharp');

const argumentsOf = ({ page, anchor }: Section, source: string) => [page, anchor, languageOf(source)];

/** The ways into the lesson that this editor can follow. */
export class LessonLinks {
  constructor(
    readonly lesson: Lesson,
    private readonly client: InitializationOptions,
  ) {}

  /** Where the editor opens the lesson, a link leads to the edition for the language of `source`, the file in which it is shown. */
  diagnosticHref({ file, page, anchor }: Section, source: string): string {
    const { lessonUri } = this.client;
    const language = languageOf(source);
    const uri = lessonUri ? URI.parse(`${lessonUri}/${language}/${page}`) : URI.file(file);
    return uri.with({ fragment: anchor }).toString();
  }

  hoverHref(section: Section, source: string): string {
    if (!this.client.opensLesson) return this.diagnosticHref(section, source);
    return `command:${openLessonCommand}?${encodeURIComponent(JSON.stringify(argumentsOf(section, source)))}`;
  }

  /** A title with an empty command is shown as plain text. */
  command(title: string, section?: Section, source = ''): Command {
    if (!section || !this.client.opensLesson) return { title, command: '' };
    return { title, command: openLessonCommand, arguments: argumentsOf(section, source) };
  }
}
