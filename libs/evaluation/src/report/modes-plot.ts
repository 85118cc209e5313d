import * as Plot from '@observablehq/plot';
import { axis, permutationEntropy, SAMPLE_INTERVAL_MS, vmd, type CaptureKind, type Signal } from '#libs/signal';
import { COLOURS, draw, WIDE } from './draw.js';
import { html, type Html } from './html.js';

function trace(values: Float32Array, stepMs: number, label: string, stroke: string, last: boolean): Html {
  const seconds = (_: number, i: number): number => (i * stepMs) / 1000;
  return draw({
    ariaLabel: label,
    width: WIDE,
    height: last ? 116 : 82,
    marginTop: 24,
    marginBottom: last ? 40 : 6,
    x: { axis: last, label: 'Seconds' },
    y: { ticks: 2, nice: 2, label, labelArrow: 'none', grid: true },
    marks: [Plot.lineY(Array.from(values), { x: seconds, stroke, curve: 'catmull-rom' })],
  });
}

/** The accelerometer's liveliest axis, and the modes that it splits into, each on its own scale. */
export function modesPlot(signal: Signal, kind: CaptureKind): Html {
  const ranges = [0, 1, 2].map((index) => Math.max(...axis(signal, index)) - Math.min(...axis(signal, index)));
  const liveliest = ranges.indexOf(Math.max(...ranges));
  const values = axis(signal, liveliest);
  const stepMs = SAMPLE_INTERVAL_MS[kind];
  const modes = vmd([values])[0].map((mode, i, all) => {
    const hertz = ((1000 * mode.centreFrequency) / stepMs).toFixed(1);
    const label = `Mode ${i + 1}: ${hertz} Hz, permutation entropy ${permutationEntropy(mode.values).toFixed(2)}`;
    return trace(mode.values, stepMs, label, COLOURS.owner, i === all.length - 1);
  });
  return html`${trace(values, stepMs, `Acceleration along ${'xyz'[liveliest]}, m/s²`, COLOURS.ink, false)}${modes}`;
}
