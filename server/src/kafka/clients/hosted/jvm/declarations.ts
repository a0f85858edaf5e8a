import { textOf } from '../../../../engine/values';
import type { ProgramIndex } from '../../../../index/program-index';
import { holdsAny } from '../../../../index/text-search';
import type { Annotation, FunctionDecl, TypeDecl } from '../../../../ir/ir';
import { summaryOf } from '../../../../ir/walk';
import { contains } from '../../../../report/span';
import type { Project } from '../../../model/hosted/description';
import { constantOf, type Layer } from '../../../model/hosted/layers';

/** What the descriptions of the JVM's frameworks ask of the code's declarations. */

/** The types of the files that have a word. */
export const typesWith = (index: ProgramIndex, word: string): TypeDecl[] =>
  index.filesWith(word).flatMap((file) => index.modules.module(file)?.types ?? []);

/** Whether some file has one of the words. */
export function usingAny(...words: string[]): (index: ProgramIndex) => boolean {
  const hasWord = holdsAny(words);
  return ({ application, modules }) => application.files.some((file) => modules.passes(file, hasWord));
}

export const methodsWith = (index: ProgramIndex, annotation: string): FunctionDecl[] =>
  typesWith(index, `@${annotation}`)
    .flatMap(({ methods }) => methods)
    .filter(({ annotations }) => annotations?.some(({ name }) => name === annotation));

/** The attributes of an annotation, whatever it stands on. */
export function attributesOf(project: Project, annotation: Annotation): Layer {
  const types = project.index.modules.module(annotation.at.file)?.types ?? [];
  return project.attributesOf(annotation, { owner: types.findLast(({ at }) => contains(at, annotation.at)) });
}

export const textIn = (project: Project, annotation: Annotation | undefined, ...names: string[]): string | undefined =>
  annotation && textOf(attributesOf(project, annotation).get(...names)?.value);

/** Also for an outside constant, such as `Sink.INPUT`, of which only the name can be seen. */
export const constantIn = (project: Project, annotation: Annotation | undefined): string | undefined =>
  annotation && constantOf(attributesOf(project, annotation).get('value')?.value);

const observingCalls =
  /^(?:trace|debug|info|warn|error|log\w*|print\w*|increment|counter|format|toString|(?:get|is)[A-Z]\w*|ifPresent|map|orElse|topic|partition|offset|key|value|timestamp|headers|taskId|processorNodeId|resume|fail)$/;

/** An error handler that calls nothing else keeps no copy of the record. */
export const onlyLogs = (fn: FunctionDecl): boolean =>
  [...summaryOf(fn).calls].every((name) => observingCalls.test(name));
