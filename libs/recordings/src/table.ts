import { CsvError, parse } from 'csv-parse/sync';
import { RecordingError } from './recording-error.js';

export interface SourceFile {
  /** As it is shown to the user. */
  path: string;
  read(): Buffer;
}

export interface Column {
  index: number;
  title: string;
  /** The title without its unit, in lower-case letters and digits: `Accel_X (m/s^2)` is `accelx`. */
  name: string;
  /** What the title has in brackets, in lower case and without spaces. */
  unit?: string;
}

const DELIMITERS = [',', ';', '\t'];
const MAX_TITLE_ROWS = 50;
const UNIT = /[([](.*)[)\]]/;
/** With the space, so that a spreadsheet's #DIV/0! is no comment. */
const COMMENT = /^# /;

function toColumn(title: string, index: number): Column {
  const lower = title.toLowerCase();
  const name = lower.replace(UNIT, '').replace(/[^a-z0-9]/g, '');
  return { index, title: title.trim(), name, unit: UNIT.exec(lower)?.[1].replace(/\s/g, '') };
}

function parseRows(path: string, bytes: Buffer, delimiter: string, to?: number): string[][] {
  const lenient = { bom: true, relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };
  try {
    return parse(bytes, { ...lenient, delimiter, to });
  } catch (error) {
    throw error instanceof CsvError ? new RecordingError(path, error.message) : error;
  }
}

const isBlank = (cell: string): boolean => cell.trim() === '';

/** A delimited file as people and spreadsheets save it: any title rows, blank rows, separator and decimal mark. */
export class Table {
  private readonly rows: string[][] = [];
  private readonly lines: number[] = [];
  /** The first line on which each decimal mark was read. */
  private readonly marks: { point?: number; comma?: number } = {};

  private constructor(
    readonly path: string,
    readonly columns: Column[],
  ) {}

  /** The header is the first row that `isHeader` accepts, and `expected` describes it for when there is none. */
  static read(file: SourceFile, isHeader: (columns: Column[]) => boolean, expected: string): Table {
    const bytes = file.read();
    for (const delimiter of DELIMITERS) {
      const top = parseRows(file.path, bytes, delimiter, MAX_TITLE_ROWS);
      const header = top.findIndex((row) => isHeader(row.map(toColumn)));
      if (header < 0) continue;
      const table = new Table(file.path, top[header].map(toColumn));
      parseRows(file.path, bytes, delimiter).forEach((row, i) => {
        if (i > header) table.add(row, i + 1);
      });
      if (table.length === 0) throw new RecordingError(file.path, 'there are no rows below the header.', header + 1);
      return table;
    }
    throw new RecordingError(file.path, bytes.length === 0 ? 'the file is empty.' : `no header row with ${expected}.`);
  }

  get length(): number {
    return this.rows.length;
  }

  column(...names: string[]): Column | undefined {
    for (const name of names) {
      const matches = this.columns.filter((column) => column.name === name);
      if (matches.length > 1) throw new RecordingError(this.path, `two columns are named "${matches[0].title}".`);
      if (matches.length === 1) return matches[0];
    }
    return undefined;
  }

  text(column: Column, row: number): string {
    return this.rows[row].at(column.index)?.trim() ?? '';
  }

  numbers(column: Column): number[] {
    return this.rows.map((_, row) => {
      const cell = this.text(column, row);
      if (cell === '') throw this.errorAt(row, `"${column.title}" has no value. Fill it in or delete the row.`);
      let value = Number(cell);
      if (Number.isNaN(value)) value = Number(cell.replace(',', '.').replace('−', '-'));
      if (!Number.isFinite(value)) {
        throw this.errorAt(row, `"${column.title}" is not a plain number. Correct it or delete the row.`);
      }
      this.checkDecimalMark(cell, row);
      return value;
    });
  }

  errorAt(row: number, cause: string): RecordingError {
    return new RecordingError(this.path, cause, this.lines[row]);
  }

  private add(row: string[], line: number): void {
    if (row.every(isBlank) || COMMENT.test(row[0])) return;
    if (row.length > this.columns.length && !row.slice(this.columns.length).every(isBlank)) {
      const cause = `${row.length} values for ${this.columns.length} columns. With decimal commas, separate by semicolons.`;
      throw new RecordingError(this.path, cause, line);
    }
    this.rows.push(row);
    this.lines.push(line);
  }

  /** With both marks in one file, one of them separates thousands, and 1,234 could be either number. */
  private checkDecimalMark(cell: string, row: number): void {
    if (cell.includes(',')) this.marks.comma ??= this.lines[row];
    else if (cell.includes('.')) this.marks.point ??= this.lines[row];
    const { point, comma } = this.marks;
    if (point === undefined || comma === undefined) return;
    const found = `a number on line ${point} has a point and one on line ${comma} has a comma.`;
    throw this.errorAt(row, `${found} Use one decimal mark and no thousands separators.`);
  }
}
