import { Html } from './html.js';

export const STYLE = new Html(`<style>
  :root {
    color-scheme: light dark;
    --page: #fff; --panel: #f4f6f8; --ink: #1b2430; --soft: #55606e; --faint: #c9d0d8;
    --owner: #1f6fc5; --stranger: #d96b0b;
  }
  @media (prefers-color-scheme: dark) {
    :root {
      --page: #13171c; --panel: #1d232b; --ink: #e6eaef; --soft: #9aa5b3; --faint: #3b4552;
      --owner: #62aaf7; --stranger: #f59b47;
    }
  }
  body {
    max-width: 1000px; margin: 0 auto; padding: 40px 20px 64px;
    background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif;
  }
  h1 { margin: 0; font-size: 28px; overflow-wrap: anywhere; }
  h2 { margin: 44px 0 4px; padding-top: 16px; border-top: 1px solid var(--faint); font-size: 19px; }
  p { max-width: 760px; margin: 4px 0 16px; color: var(--soft); }
  section { min-width: 0; break-inside: avoid; }
  svg { overflow: visible; --plot-background: var(--page) !important; font-size: 12px; }
  figure svg + svg { margin-top: 10px; }
  figure, .table { margin: 0; padding-bottom: 4px; overflow-x: auto; }
  figure.wide svg { min-width: 720px; }
  .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)); gap: 16px 32px; }
  .tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 24px 0; }
  .tiles div { padding: 14px 16px; border-radius: 8px; background: var(--panel); }
  .tiles b { display: block; font-size: 30px; line-height: 1.25; }
  .tiles small, .legend { color: var(--soft); font-size: 13px; }
  .legend { margin-bottom: 10px; }
  .legend span { margin-right: 16px; white-space: nowrap; }
  .legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 50%; }
  table { width: 100%; max-width: 760px; margin: 8px 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
  th, td { padding: 6px 0 6px 12px; border-bottom: 1px solid var(--faint); text-align: right; }
  th { color: var(--soft); font-size: 13px; font-weight: 600; }
  th:first-child, td:first-child { padding-left: 0; text-align: left; }
</style>`);
