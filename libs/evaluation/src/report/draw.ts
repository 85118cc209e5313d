import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { Html } from './html.js';

/** Blue and orange stay apart for colour-blind readers. The page's style defines them for light and dark. */
export const COLOURS = { owner: 'var(--owner)', stranger: 'var(--stranger)', ink: 'var(--ink)', faint: 'var(--faint)' };

export const WIDE = 1000;
export const PERCENT_AXIS = { grid: true, tickFormat: (share: number): string => `${+(100 * share).toFixed(1)}%` };

/** A plot as inline SVG, so that the report needs no script. */
export function draw(options: Plot.PlotOptions & { ariaLabel: string }): Html {
  const { document } = parseHTML('<html></html>');
  const frame = { width: 490, height: 340, marginTop: 28, marginLeft: 48, marginBottom: 40, marginRight: 20 };
  return new Html(Plot.plot({ document, ...frame, ...options }).outerHTML);
}
