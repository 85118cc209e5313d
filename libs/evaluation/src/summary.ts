import type { Findings } from './findings.js';
import * as tables from './tables.js';

function aligned(rows: tables.Rows): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('   ')).join('\n');
}

/** The findings as text for a terminal. */
export function summary(findings: Findings): string {
  const { dataSet, recipe, rates, strictness, imitation, lentPhone, stolenPhone } = findings;
  const [low, high] = findings.equalErrorInterval.map(tables.percent);
  const headline = [
    `${dataSet.name}, ${recipe}: EER ${tables.percent(rates.equalErrorRate)} (95% interval ${low} to ${high}), AUC ${findings.areaUnderCurve.toFixed(3)}`,
    tables.describeDataSet(findings),
    `${tables.whole(rates.ownerTrials)} trials by owners and ${tables.whole(rates.strangerTrials)} by strangers`,
  ];
  const blocks = [
    headline.join('\n'),
    aligned(tables.strictnessTable(findings)),
    aligned(tables.classTable(findings)),
    aligned(tables.motionTable(findings)),
    findings.fused.length > 0 && aligned(tables.fusedTable(findings)),
    findings.enrolment.length > 0 && aligned(tables.enrolmentTable(findings)),
    imitation && aligned(tables.imitationTable(imitation, findings)),
    lentPhone && `${aligned(tables.lentPhoneTable(lentPhone, strictness))}\n${tables.describeLentKept(lentPhone)}`,
    stolenPhone &&
      `${aligned(tables.stolenPhoneTable(stolenPhone, strictness))}\n${tables.describeStolenKept(stolenPhone)}`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}
