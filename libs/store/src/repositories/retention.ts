/** How long personal data is kept, in milliseconds. */
export interface Retention {
  captures: number;
  scores: number;
}
