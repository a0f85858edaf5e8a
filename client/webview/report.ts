// Sorts and filters the tables of the page that `oncewise report` writes.

const collator = new Intl.Collator('en', { numeric: true });

function compare(a: HTMLElement | undefined, b: HTMLElement | undefined): number {
  if (a?.dataset.order !== undefined) return Number(a.dataset.order) - Number(b?.dataset.order);
  return collator.compare(a?.textContent.trim() ?? '', b?.textContent.trim() ?? '');
}

function makeSortable(table: HTMLTableElement): void {
  const [body] = table.tBodies;
  // Rows that are equal in a column stay worst first.
  const ranked = [...(body?.rows ?? [])];
  const heads = [...table.querySelectorAll('th')];
  heads.forEach((head, column) => {
    const button = document.createElement('button');
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener('click', () => {
      const direction = head.ariaSort === 'ascending' ? -1 : 1;
      for (const other of heads) other.ariaSort = null;
      head.ariaSort = direction > 0 ? 'ascending' : 'descending';
      body?.append(...ranked.toSorted((a, b) => direction * compare(a.cells[column], b.cells[column])));
    });
  });
}

function makeFilterable(filters: HTMLElement): void {
  const [search, risk] = [filters.querySelector('input'), filters.querySelector('select')];
  const status = filters.querySelector('#shown');
  if (!search || !risk || !status) return;
  const rows = [...document.querySelectorAll<HTMLElement>('#consumers tbody tr')].map((row) => ({
    row,
    text: `${row.textContent} ${row.dataset.mode}`.toLowerCase(),
    classes: ['', row.dataset.risk, row.dataset.canLose === 'true' ? 'can-lose' : ''],
  }));
  const update = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { row, text, classes } of rows)
      row.hidden = !classes.includes(risk.value) || !words.every((word) => text.includes(word));
    status.textContent = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length} shown`;
  };
  filters.addEventListener('input', update);
  filters.hidden = false;
  update();
}

document.querySelectorAll('table').forEach(makeSortable);
document.querySelectorAll<HTMLElement>('#filters').forEach(makeFilterable);

export {};
