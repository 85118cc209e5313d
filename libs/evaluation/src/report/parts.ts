import type { Rows } from '../tables.js';
import { html, type Html } from './html.js';

export function section(title: string, explanation: string, ...content: Html[]): Html {
  return html`<section>
    <h2>${title}</h2>
    <p>${explanation}</p>
    ${content}
  </section>`;
}

export function table([header, ...body]: Rows): Html {
  const head = header.map((cell) => html`<th>${cell}</th>`);
  const rows = body.map(
    (row) =>
      html`<tr>
        ${row.map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  return html`<div class="table">
    <table>
      <tr>
        ${head}
      </tr>
      ${rows}
    </table>
  </div>`;
}

export function tile(name: string, value: string, detail: string): Html {
  return html`<div>${name}<b>${value}</b><small>${detail}</small></div>`;
}

export function legend(...entries: [colour: string, meaning: string][]): Html {
  const swatch = (colour: string): Html => html`<i style="background: ${colour}"></i>`;
  return html`<div class="legend">
    ${entries.map(([colour, meaning]) => html`<span>${swatch(colour)}${meaning}</span> `)}
  </div>`;
}

export const pair = (...halves: (Html | false)[]): Html => html`<div class="pair">${halves}</div>`;
export const wide = (plot: Html): Html => html`<figure class="wide">${plot}</figure>`;
