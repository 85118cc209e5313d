import type { Column, Table } from './table.js';

/** Milliseconds per unit. */
const UNITS = new Map(Object.entries({ s: 1e3, sec: 1e3, seconds: 1e3, ms: 1, us: 1e-3, µs: 1e-3, ns: 1e-6 }));
const TIME_NAME = /^(?:t|time|timestamp|elapsed|elapsedtime|relativetime|datetime)(s|sec|seconds|ms|us|ns)?$/;
const ELAPSED = 'secondselapsed';
/** Physics Toolbox's clock time puts a colon before the milliseconds. */
const CLOCK = /^(\d{1,2}):(\d\d):(\d\d)(?:[:.,](\d{1,9}))?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;
const DAY_MS = 86_400_000;

export const isTimeColumn = ({ name }: Column): boolean => name === ELAPSED || TIME_NAME.test(name);

/** Sensor Logger's `seconds_elapsed` goes first, since its nanoseconds do not survive a spreadsheet. */
function timeColumn(table: Table): Column {
  return table.column(ELAPSED) ?? table.columns.filter(isTimeColumn)[0];
}

function clockTimes(table: Table, column: Column): number[] {
  let previous = 0;
  return Array.from({ length: table.length }, (_, row) => {
    const cell = table.text(column, row);
    const clock = CLOCK.exec(cell);
    if (!clock) {
      const date = ISO_DATE.test(cell) ? Date.parse(cell) : NaN;
      if (Number.isNaN(date)) throw table.errorAt(row, `"${column.title}" is not a time like 13:05:59.120.`);
      return date;
    }
    const [hours, minutes, seconds] = clock.slice(1, 4).map(Number);
    const ms = 1000 * (3600 * hours + 60 * minutes + seconds + Number(`0.${clock.at(4) ?? 0}`));
    const midnights = Math.max(0, Math.round((previous - ms) / DAY_MS));
    return (previous = ms + midnights * DAY_MS);
  });
}

/** Units are a thousand times apart, and phones' sampling rates are not, so the usual step leaves only one. */
function unitOfSteps(times: number[]): number | undefined {
  const steps = Float64Array.from(times.slice(1), (time, i) => Math.abs(time - times[i])).filter((step) => step > 0);
  const usual = steps.sort()[steps.length >> 1];
  return [...UNITS.values()].find((ms) => usual * ms >= 0.3 && usual * ms < 300);
}

/** Each row's time in milliseconds, on the file's own clock. */
export function readTimes(table: Table): number[] {
  const column = timeColumn(table);
  if (table.text(column, 0).includes(':')) return clockTimes(table, column);
  const times = table.numbers(column);
  const stated = column.name === ELAPSED ? 's' : (column.unit ?? TIME_NAME.exec(column.name)?.[1] ?? '');
  const unit = UNITS.get(stated) ?? unitOfSteps(times);
  if (unit === undefined) {
    throw table.errorAt(0, `the steps of "${column.title}" fit no unit. Name it in the header, as in "time (ms)".`);
  }
  return unit === 1 ? times : times.map((time) => time * unit);
}
