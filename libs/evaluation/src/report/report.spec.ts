import { parseHTML } from 'linkedom';
import { expect, it } from 'vitest';
import { evaluate, examine, summary } from '../index.js';
import { gripRecipe, simulatedDataSet } from '../testing/toy.js';
import { renderReport } from './report.js';

const dataSet = { ...simulatedDataSet(4, (i) => `<img src=${i}>`), name: '</title><script>' };
const evaluation = await evaluate(dataSet, gripRecipe);
const scenarios = { imitation: true, lentPhone: true, stolenPhone: true };
const findings = await examine(evaluation, { strictness: 'strict', fuse: [5], enrolmentSizes: [5, 500], ...scenarios });
const page = renderReport(findings, evaluation);
const { document } = parseHTML(page);

it('draws every plot, with numbers throughout', () => {
  const plots = [...document.querySelectorAll('svg')].map((svg) => svg.getAttribute('aria-label'));
  expect(plots.join('; ')).toMatch(/ROC.*DET.*Distributions.*each person.*enrolled.*in one answer.*Mode 1.*Mode 6/);
  expect(page).not.toMatch(/NaN|undefined|Infinity/);
});

it('shows the figures of the summary', () => {
  const figures = summary(findings).match(/[\d.]+%/g);
  expect(figures.length).toBeGreaterThan(40);
  expect(figures.filter((figure) => !document.body.textContent.includes(figure))).toEqual([]);
});

it('loads and runs nothing, and keeps names as text', () => {
  expect(document.querySelectorAll('script, img, link, [src], [href]')).toHaveLength(0);
  expect(document.querySelector('h1').textContent).toBe('grip on </title><script>');
});
