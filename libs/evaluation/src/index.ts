export * from './curves.js';
export * from './findings.js';
export * from './protocol.js';
export * from './rates.js';
export { imitate, imitation } from './scenarios/imitation.js';
export { lend, lentPhone, splitByTrust, type LentPhone } from './scenarios/lent-phone.js';
export * from './scenarios/stolen-phone.js';
export * from './scores-file.js';
export * from './summary.js';
export * from './sweeps.js';
export * from './trials.js';

/** On demand, since the plotting library is slow to load. */
export const loadReport = (): Promise<typeof import('./report/report.js')> => import('./report/report.js');
