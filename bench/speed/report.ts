import { markdownTable } from '../papers/report.js';

/** Three significant digits. */
export const figure = (value: number): string => Number(value.toPrecision(3)).toLocaleString('en');

export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)));
  console.log(`\n${title}\n\n${markdownTable(header, cells)}`);
}
