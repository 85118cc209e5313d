import * as Plot from '@observablehq/plot';
import { STRICTNESSES } from '#libs/recipes';
import type { OperatingPoint } from '../curves.js';
import type { Findings } from '../findings.js';
import { byGenuineness } from '../rates.js';
import type { Trial } from '../trials.js';
import { COLOURS, draw, PERCENT_AXIS, WIDE } from './draw.js';
import type { Html } from './html.js';

const DET_TICKS = [0.001, 0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8];
const BINS = 50;

/** Normal deviates, by Tukey's approximation. On such axes two bell-shaped score distributions make a straight line. */
const deviate = (share: number): number => 4.91 * (share ** 0.14 - (1 - share) ** 0.14);

/** Leaves out points that would fall on the same pixel, measured on the DET's axes, which stretch the corners most. */
function thinned(points: OperatingPoint[]): OperatingPoint[] {
  let last = -Infinity;
  return points.filter(({ falseAccepts, falseRejects }, i) => {
    const along = deviate(falseAccepts) - deviate(falseRejects);
    if (along - last < 0.02 && i < points.length - 1) return false;
    last = along;
    return true;
  });
}

function curveMarks(
  points: OperatingPoint[],
  { rates }: Findings,
  channels: Record<'x' | 'y', (point: OperatingPoint) => number>,
): Plot.Markish[] {
  const levels = STRICTNESSES.map((level) => ({
    level,
    falseAccepts: rates.falseAccepts[level],
    falseRejects: rates.falseRejects[level],
  }));
  return [
    Plot.line(thinned(points), { ...channels, stroke: COLOURS.owner, strokeWidth: 2, clip: true }),
    Plot.dot(levels, { ...channels, fill: COLOURS.stranger, r: 4, title: 'level', clip: true }),
  ];
}

export function rocPlot(points: OperatingPoint[], findings: Findings): Html {
  return draw({
    ariaLabel: 'ROC curve',
    x: { ...PERCENT_AXIS, domain: [0, 1], ticks: 5, label: 'Strangers accepted' },
    y: { ...PERCENT_AXIS, domain: [0, 1], ticks: 5, label: 'Owners accepted' },
    insetTop: 6,
    insetLeft: 6,
    marks: [
      Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, stroke: COLOURS.faint, strokeDasharray: '3 4' }),
      curveMarks(points, findings, { x: (point) => point.falseAccepts, y: (point) => 1 - point.falseRejects }),
    ],
  });
}

export function detPlot(points: OperatingPoint[], findings: Findings): Html {
  const ticks = DET_TICKS.map(deviate);
  const domain = [deviate(0.0005), deviate(0.9)];
  const axis = {
    grid: true,
    domain,
    ticks,
    tickFormat: (_: number, i: number) => PERCENT_AXIS.tickFormat(DET_TICKS[i]),
  };
  return draw({
    ariaLabel: 'DET curve',
    x: { ...axis, label: 'Strangers accepted (FAR)' },
    y: { ...axis, label: 'Owners refused (FRR)' },
    marks: [
      Plot.line(domain, { x: Plot.identity, y: Plot.identity, stroke: COLOURS.faint, strokeDasharray: '3 4' }),
      curveMarks(points, findings, {
        x: (point) => deviate(point.falseAccepts),
        y: (point) => deviate(point.falseRejects),
      }),
    ],
  });
}

export function distributionPlot(trials: Trial[]): Html {
  const histogram = (some: Trial[], fill: string): Plot.Markish => {
    const thresholds = Array.from({ length: BINS + 1 }, (_, i) => i / BINS);
    const bins = Plot.binX<Plot.RectYOptions>({ y2: 'proportion' }, { x: { value: 'risk', thresholds }, y1: 0 });
    return Plot.rectY(some, { ...bins, fill, fillOpacity: 0.65 });
  };
  const [genuine, foreign] = byGenuineness(trials);
  return draw({
    ariaLabel: 'Distributions of risk',
    width: WIDE,
    height: 280,
    x: { domain: [0, 1], label: 'Risk' },
    y: { ...PERCENT_AXIS, ticks: 5, label: 'Share of their trials' },
    marks: [histogram(foreign, COLOURS.stranger), histogram(genuine, COLOURS.owner), Plot.ruleY([0])],
  });
}
