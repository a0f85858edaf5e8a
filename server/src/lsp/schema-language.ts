import {
  CompletionItemKind,
  SymbolKind,
  type CompletionItem,
  type DocumentSymbol,
  type Location,
  type Position,
} from 'vscode-languageserver';
import type { OutlineItem, Suggestion } from '../schemas/format';
import type { SchemaReport } from '../schemas/services/schema-report';
import type { Snapshot } from './snapshot';

const completionKinds: Record<Suggestion['kind'], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  'built-in': CompletionItemKind.Keyword,
  'named-type': CompletionItemKind.Class,
  value: CompletionItemKind.EnumMember,
};

const symbolKinds: Record<OutlineItem['kind'], SymbolKind> = {
  record: SymbolKind.Struct,
  enum: SymbolKind.Enum,
  fixed: SymbolKind.TypeParameter,
  field: SymbolKind.Field,
  symbol: SymbolKind.EnumMember,
};

const offsetOf = ({ file }: SchemaReport, position: Position, { lines }: Snapshot): number =>
  lines.documentOf(file).offsetAt(position);

export function schemaCompletions(report: SchemaReport, position: Position, snapshot: Snapshot): CompletionItem[] {
  const completions = report.format.language?.completionsAt(report, offsetOf(report, position, snapshot));
  if (!completions) return [];
  const { replaces, suggestions } = completions;
  const range = snapshot.lines.rangeOf(replaces);
  // The editor filters by all that is replaced, an opening quote included.
  const isQuoted = report.schema.document.source.text[replaces.start] === '"';
  return suggestions.map(({ kind, label, detail, text }) => ({
    label,
    detail,
    kind: completionKinds[kind],
    filterText: isQuoted ? text : label,
    textEdit: { range, newText: text },
  }));
}

export function schemaDefinition(report: SchemaReport, position: Position, snapshot: Snapshot): Location | null {
  const definition = report.format.language?.definitionAt(report.schema, offsetOf(report, position, snapshot));
  return definition ? snapshot.locationOf(definition) : null;
}

export function schemaSymbols(report: SchemaReport, { lines }: Snapshot): DocumentSymbol[] {
  const symbolOf = ({ kind, name, detail, whole, at, children }: OutlineItem): DocumentSymbol => ({
    name,
    detail,
    kind: symbolKinds[kind],
    range: lines.rangeOf(whole),
    selectionRange: lines.rangeOf(at),
    children: children.map(symbolOf),
  });
  return report.format.language?.outlineOf(report.schema).map(symbolOf) ?? [];
}
