import * as Plot from '@observablehq/plot';
import { FALSE_ACCEPT_TARGETS } from '#libs/recipes';
import type { Findings, Sweep } from '../findings.js';
import type { ErrorRates } from '../rates.js';
import { COLOURS, draw, PERCENT_AXIS, WIDE } from './draw.js';
import type { Html } from './html.js';

/** More names than this would overlap. */
const MAX_NAMED_PEOPLE = 60;

function series({ strictness }: Findings): [colour: string, rate: (rates: ErrorRates) => number][] {
  return [
    [COLOURS.owner, ({ falseRejects }) => falseRejects[strictness]],
    [COLOURS.stranger, ({ falseAccepts }) => falseAccepts[strictness]],
    [COLOURS.ink, ({ equalErrorRate }) => equalErrorRate],
  ];
}

function target({ strictness }: Findings): Plot.Markish {
  return Plot.ruleY([FALSE_ACCEPT_TARGETS[strictness]], { stroke: COLOURS.stranger, strokeDasharray: '3 4' });
}

export function peoplePlot(findings: Findings): Html {
  const people = findings.people.toSorted((a, b) => (a.equalErrorRate || 0) - (b.equalErrorRate || 0));
  const domain = people.map(({ id }) => id);
  return draw({
    ariaLabel: "Error of each person's model",
    width: WIDE,
    marginBottom: 56,
    x: { type: 'point', domain, label: null, tickRotate: -45, axis: domain.length <= MAX_NAMED_PEOPLE },
    y: { ...PERCENT_AXIS, ticks: 5, nice: true, label: 'Error' },
    marks: [
      Plot.ruleY([0]),
      target(findings),
      series(findings).map(([colour, y], i) => [
        Plot.ruleX(people, { x: 'id', y, stroke: colour, dx: 7 * (1 - i) }),
        Plot.dot(people, { x: 'id', y, fill: colour, dx: 7 * (1 - i), r: 3, title: 'id' }),
      ]),
    ],
  });
}

export function sweepPlot(points: Sweep, label: string, findings: Findings): Html {
  return draw({
    ariaLabel: `Error by ${label.toLowerCase()}`,
    height: 280,
    x: { type: 'log', ticks: points.map(({ captures }) => captures), tickFormat: String, inset: 12, label },
    y: { ...PERCENT_AXIS, ticks: 5, nice: true, label: 'Error' },
    marks: [
      Plot.ruleY([0]),
      target(findings),
      series(findings).map(([stroke, y]) => Plot.line(points, { x: 'captures', y, stroke, marker: 'circle' })),
    ],
  });
}
