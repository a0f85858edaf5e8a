import { printable } from '../terminal';
import { isDeclared, riskNames, type Audit, type Row } from './audit';

const yesOrNo = (answer: boolean | null | undefined): string =>
  answer === true ? 'yes' : answer === false ? 'no' : '';

const columns: Readonly<Record<string, (row: Row) => string>> = {
  repository: ({ repository }) => repository,
  service: ({ service }) => service,
  owners: ({ owners }) => owners.join(' '),
  consumer: ({ name }) => name,
  file: ({ file }) => file,
  line: ({ line }) => String(line),
  client: ({ client }) => client,
  topics: ({ verdict }) => verdict?.topics.join(' ') ?? '',
  group: ({ verdict }) => verdict?.group ?? '',
  mode: ({ mode }) => mode,
  declared: (row) => yesOrNo(isDeclared(row)),
  risk: ({ risk }) => riskNames[risk],
  can_lose: ({ verdict }) => yesOrNo(verdict?.canLose),
  loses_on: ({ verdict }) => verdict?.losesOn.join(' ') ?? '',
  // Excel takes a file with no byte order mark for Latin-1.
  verdict: ({ label }) => label.replaceAll(' · ', ': '),
  findings: ({ findings }) => [...new Set(findings.map(({ rule }) => rule))].join(' '),
};

/** A spreadsheet runs a cell that starts like a formula. In some countries it starts a cell at a semicolon too. */
function cell(value: string): string {
  const text = printable(value).replace(/(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvOf({ rows }: Pick<Audit, 'rows'>): string {
  const lines = [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((column) => column(row)))];
  return lines.map((cells) => `${cells.map(cell).join(',')}\r\n`).join('');
}
