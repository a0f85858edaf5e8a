import { createHash } from 'node:crypto';
import { version } from '../../../../package.json';
import { count } from '../../analysis/conclusion';
import { modes } from '../../report/verdict';
import { groupBy } from '../../support/groups';
import { signs } from '../../topics/picture/graph';
import { isDeclared, riskNames, risks, type Audit, type Location, type Risk, type Row } from './audit';
import { Html, html } from './html';

/** One page that needs nothing else. Without its script it shows everything, worst first. */

const riskSigns: Record<Risk, string> = { ...signs, crash: signs.loses, untracked: '–' };

const canLose = ({ verdict }: Row): boolean => verdict?.canLose === true;

const badge = (risk: Risk, text: string | number = riskNames[risk]) =>
  html`<span class="badge ${risk}">${riskSigns[risk]} ${text}</span>`;

const place = ({ file, line }: Location) => html`<code>${file}:${line}</code>`;

const serviceCell = ({ service, repository }: Row, isOfMany: boolean) =>
  html`<td><b>${service}</b>${isOfMany && html`<small>${repository}</small>`}</td>`;

const ownerCell = (owners: readonly string[]) =>
  html`<td>${owners.length > 0 ? owners.map((owner) => html`<div>${owner}</div>`) : html`<small>none</small>`}</td>`;

const table = (id: string, heads: readonly string[], rows: readonly Html[]) =>
  html`<div class="scrolls">
    <table id="${id}">
      <thead>
        <tr>
          ${heads.map((head) => html`<th scope="col">${head}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;

function answerOf({ rows, notRead, isComplete }: Audit): Html {
  const [losing, unknown] = [rows.filter(canLose).length, rows.filter(({ risk }) => risk === 'unknown').length];
  const among = `${losing} of ${count(rows.length, 'consumer')}`;
  return html`<p class="answer">
    <b>${rows.length === 0 ? 'No Kafka consumer was found.' : `${among} can lose records.`}</b>
    ${unknown > 0 && `For ${unknown}, the answer is not known.`}
    ${notRead.length > 0 && html`<a href="#not-read">${isComplete ? 'Some code was not read.' : 'The check is incomplete.'}</a>`}
  </p>`;
}

function totalsOf(rows: readonly Row[]): Html {
  const cards = [...modes, 'not-analysed'].map((mode) => {
    const own = rows.filter((row) => row.mode === mode);
    const dropping = own.filter(({ risk }) => risk === 'drops').length;
    return html`<li class="${own.at(-1)?.risk ?? 'empty'}">
      <b>${own.length}</b> ${mode}${dropping > 0 && html` <small>${dropping} of them can drop records</small>`}
    </li>`;
  });
  return html`<ul id="totals" aria-label="Consumers by delivery mode">
    ${cards}
  </ul>`;
}

/** The rows are ranked, so the services come out in the order of their worst consumers. */
function servicesOf(rows: readonly Row[], isOfMany: boolean): Html {
  const services = [...groupBy(rows, ({ repository, service }) => JSON.stringify([repository, service])).values()];
  const countCell = (risk: Risk, amount: number) =>
    html`<td data-order="${-amount}">${amount > 0 && badge(risk, amount)}</td>`;
  const lines = services.map(
    (own) =>
      html`<tr>
        ${serviceCell(own[0], isOfMany)} ${ownerCell([...new Set(own.flatMap(({ owners }) => owners))])}
        ${risks.map((risk) => countCell(risk, own.filter((row) => row.risk === risk).length))}
      </tr>`,
  );
  return table('services', ['Service', 'Owner', ...risks.map((risk) => riskNames[risk])], lines);
}

function groundsOf({ verdict, findings }: Row): Html | undefined {
  const items = findings.map(
    (finding) => html`<li><b>${finding.severity} ${finding.rule}</b> ${place(finding)} ${finding.message}</li>`,
  );
  return (
    verdict &&
    html`<details>
      <summary>Why${items.length > 0 && `, and ${count(items.length, 'finding')}`}</summary>
      <p>${verdict.reason}</p>
      <ul>
        ${items}
      </ul>
    </details>`
  );
}

function consumerRow(row: Row, rank: number, isOfMany: boolean): Html {
  const { risk, owners, name, client, label, mode, verdict } = row;
  const group = verdict?.group ?? undefined;
  return html`<tr data-risk="${risk}" data-mode="${mode}" data-can-lose="${String(canLose(row))}">
    <td data-order="${rank}">${badge(risk)}${isDeclared(row) && html`<small>declared in the code</small>`}</td>
    ${serviceCell(row, isOfMany)} ${ownerCell(owners)}
    <td>
      ${name}${verdict?.instance ? ` (${verdict.instance})` : ''} <small>${place(row)}</small> <small>${client}</small>
    </td>
    <td>
      ${verdict?.topics.length ? verdict.topics.join(', ') : html`<small>not seen</small>`}
      ${group !== undefined && html`<small>group ${group}</small>`}
    </td>
    <td>${label}${groundsOf(row)}</td>
  </tr>`;
}

function consumersOf(rows: readonly Row[], isOfMany: boolean): Html {
  const present = risks.filter((risk) => rows.some((row) => row.risk === risk));
  const lines = rows.map((row, rank) => consumerRow(row, rank, isOfMany));
  return html`<div id="filters" hidden>
      <input id="search" type="search" placeholder="Service, owner, topic or rule" aria-label="Filter the consumers" />
      <select id="risk" aria-label="Risk">
        <option value="">Every risk</option>
        <option value="can-lose">All that can lose</option>
        ${present.map((risk) => html`<option value="${risk}">${riskNames[risk]}</option>`)}
      </select>
      <span id="shown" role="status"></span>
    </div>
    ${table('consumers', ['Risk', 'Service', 'Owner', 'Consumer', 'Topics', 'Verdict'], lines)}`;
}

function notReadOf({ notRead }: Audit, isOfMany: boolean): Html {
  if (notRead.length === 0) return html`<p>Every file that uses Kafka was read.</p>`;
  const lines = notRead.map(
    (each) =>
      html`<tr>
        <td>${place(each)}${isOfMany && html`<small>${each.repository}</small>`}</td>
        <td>${each.message}</td>
      </tr>`,
  );
  return html`<p>No verdict covers these, so they may hide a consumer that loses records.</p>
    ${table('unread', ['File', 'Why'], lines)}`;
}

export interface PageParts {
  /** The topic map, as `svgOf` draws it. */
  readonly svg: string;
  readonly style: string;
  readonly script: string;
  readonly date: Date;
}

export function pageOf(audit: Audit, { svg, style, script, date }: PageParts): string {
  const { rows, repositories, checkedFiles } = audit;
  const isOfMany = repositories.length > 1;
  const subject = repositories.length > 5 ? `${repositories.length} repositories` : repositories.join(', ');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; base-uri 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Kafka delivery report${subject && `: ${subject}`}</title>
        ${new Html(`<style>${style}</style>`)}
      </head>
      <body>
        <h1>Which consumers can lose data, and when?</h1>
        <p class="origin">
          ${subject && `${subject} · `}${count(checkedFiles, 'file')} checked on ${date.toISOString().slice(0, 10)} by
          Oncewise ${version}
        </p>
        ${answerOf(audit)}
        ${
          rows.length > 0 &&
          html`${totalsOf(rows)}
            <h2>Services</h2>
            ${servicesOf(rows, isOfMany)}
            <h2>Consumers</h2>
            ${consumersOf(rows, isOfMany)}`
        }
        <h2>Topic map</h2>
        <input id="actual-size" type="checkbox" /> <label for="actual-size">Actual size</label>
        <div id="map" class="scrolls">${new Html(svg)}</div>
        <h2 id="not-read">Not read</h2>
        ${notReadOf(audit, isOfMany)} ${new Html(`<script>${script}</script>`)}
      </body>
    </html>`;
  return `${page.source}\n`;
}
