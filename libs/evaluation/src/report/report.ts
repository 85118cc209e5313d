import type { Findings } from '../findings.js';
import { describeDataSet } from '../tables.js';
import type { Evaluation } from '../trials.js';
import { html } from './html.js';
import { SECTIONS } from './sections.js';
import { STYLE } from './style.js';

/** One HTML file with no script, and nothing to fetch. */
export function renderReport(findings: Findings, evaluation: Evaluation): string {
  const title = `${findings.recipe} on ${findings.dataSet.name}`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>motionauth: ${title}</title>
        ${STYLE}
      </head>
      <body>
        <h1>${title}</h1>
        <p>motionauth evaluation: ${describeDataSet(findings)}. Seed ${findings.seed}.</p>
        ${SECTIONS.map((section) => section(findings, evaluation))}
      </body>
    </html>`.markup;
}
