import { FALSE_ACCEPT_TARGETS, STRICTNESSES, type Strictness } from '#libs/recipes';
import type { Findings } from './findings.js';
import type { ClassScores, ErrorRates } from './rates.js';
import type { LentPhone, LentPhoneArm } from './scenarios/lent-phone.js';
import type { StolenPhone } from './scenarios/stolen-phone.js';

/** Rows of text, the header first. The terminal and the report show the same tables. */
export type Rows = string[][];

export const percent = (share: number): string => (Number.isNaN(share) ? '–' : `${(100 * share).toFixed(1)}%`);
export const whole = (count: number): string => count.toLocaleString('en');

export function describeDataSet({ dataSet: { people, captures, kind, axes, flatCaptures } }: Findings): string {
  const sensors = axes === 6 ? 'accelerometer and gyroscope' : 'accelerometer only';
  return `${people} people, ${whole(captures)} ${kind} captures, ${sensors}, ${whole(flatCaptures)} flat left out`;
}

export function strictnessTable({ rates }: Findings): Rows {
  return [
    ['Strictness', 'FAR target', 'FAR', 'FRR'],
    ...STRICTNESSES.map((level) => [
      level,
      ...[FALSE_ACCEPT_TARGETS, rates.falseAccepts, rates.falseRejects].map((shares) => percent(shares[level])),
    ]),
  ];
}

export function classTable({ classes, strictness }: Findings): Rows {
  const row = (name: string, { precision, recall, f1 }: ClassScores): string[] => [
    name,
    ...[precision, recall, f1].map(percent),
  ];
  return [
    [`At ${strictness}`, 'Precision', 'Recall', 'F1'],
    row('owner', classes.owner),
    row('others', classes.others),
  ];
}

export function ratesTable(title: string, strictness: Strictness, rows: [string, ErrorRates][]): Rows {
  return [
    [title, 'EER', `FAR ${strictness}`, `FRR ${strictness}`, 'Trials'],
    ...rows.map(([name, { equalErrorRate, falseAccepts, falseRejects, ownerTrials, strangerTrials }]) => [
      name,
      ...[equalErrorRate, falseAccepts[strictness], falseRejects[strictness]].map(percent),
      whole(ownerTrials + strangerTrials),
    ]),
  ];
}

export function motionTable({ motion, strictness }: Findings): Rows {
  return ratesTable('Probe', strictness, Object.entries(motion));
}

export function fusedTable({ fused, rates, strictness }: Findings): Rows {
  const rows = fused.map((point): [string, ErrorRates] => [String(point.captures), point]);
  return ratesTable('Captures fused', strictness, [['1', rates], ...rows]);
}

export function enrolmentTable({ enrolment, largestEnrolment, rates, strictness }: Findings): Rows {
  const rows = enrolment.map((point): [string, ErrorRates] => [String(point.captures), point]);
  return ratesTable('Enrolled, up to', strictness, [...rows, [String(largestEnrolment), rates]]);
}

export function imitationTable(imitation: ErrorRates, { rates, strictness }: Findings): Rows {
  return ratesTable('Strangers', strictness, Object.entries({ 'own grip': rates, "owner's grip": imitation }));
}

export function lentPhoneTable({ clean, lent }: LentPhone, strictness: Strictness): Rows {
  const row = (name: string, { borrowerAccepted, rates }: LentPhoneArm): string[] => [
    name,
    ...[borrowerAccepted[strictness], rates.equalErrorRate, rates.falseRejects[strictness]].map(percent),
  ];
  return [
    ['Lent phone', 'Borrower accepted', 'EER', `FRR ${strictness}`],
    row('never lent, unfiltered', clean.unfiltered),
    row('never lent, labels refactored', clean.refactored),
    row('lent, unfiltered', lent.unfiltered),
    row('lent, labels refactored', lent.refactored),
  ];
}

export function stolenPhoneTable({ before, after, afterUnfiltered }: StolenPhone, strictness: Strictness): Rows {
  return [
    ['Stolen phone', 'Thief accepted'],
    ['on the day of the theft', percent(before[strictness])],
    ['after 14 days, labels refactored', percent(after[strictness])],
    ['after 14 days, unfiltered', percent(afterUnfiltered[strictness])],
  ];
}

export function describeLentKept({ kept }: LentPhone): string {
  return `Label refactoring kept ${percent(kept.owners)} of the owners' captures and ${percent(kept.borrowers)} of the borrowers'.`;
}

export function describeStolenKept({ kept }: StolenPhone): string {
  return `Label refactoring kept ${percent(kept)} of the thieves' captures.`;
}
