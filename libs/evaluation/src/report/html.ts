import { escape } from 'html-escaper';

/** Markup that is safe to put in a page as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

type Part = Html | string | number | false | undefined | Part[];

function render(part: Part): string {
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === undefined || part === false) return '';
  return part instanceof Html ? part.markup : escape(String(part));
}

/** A template in which everything but `Html` is text. Names of people and data sets come from users' folders. */
export function html(markup: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(markup.reduce((page, piece, i) => page + render(parts[i - 1]) + piece));
}
