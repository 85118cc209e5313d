import { CaptureError, type CaptureFailure } from '#libs/sdk';
import type { Verdict } from './backend.js';

const HISTORY = 20;

/** A profile that has seen one posture takes its owner in any other for a stranger. */
const PROMPTS = [
  'Hold the phone as if you were reading.',
  'Shift in your seat, and keep reading.',
  'Stand up, and keep looking at it.',
  'Walk a few steps with it.',
];

const VERDICTS = { owner: "It's you", other: 'Someone else', inconclusive: 'Cannot tell' };

const ADVICE: Partial<Record<CaptureFailure, string>> = {
  flat: 'The phone is lying flat. Pick it up and tilt it towards you.',
  'no-readings': 'This device gives no motion readings. Stop, and use the simulated phone.',
};

export const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

export const checkbox = (id: 'friend' | 'offline'): HTMLInputElement => element(id) as HTMLInputElement;

export function showStep(step: 'enrolling' | 'scoring'): void {
  document.querySelectorAll<HTMLElement>('[data-steps]').forEach((part) => {
    part.hidden = !part.dataset.steps?.includes(step);
  });
}

export function showNotice(text = ''): void {
  Object.assign(element('notice'), { textContent: text, hidden: text === '' });
}

export function showError(error: unknown): void {
  const advice = error instanceof CaptureError ? ADVICE[error.reason] : undefined;
  showNotice(advice ?? (error instanceof Error ? error.message : String(error)));
}

export function showSimulated(): void {
  element('badge').textContent = 'Simulated phone';
  element('invitation').hidden = true;
  element('lending').hidden = false;
}

export function showProgress(done: number, total: number): void {
  element('prompt').textContent = PROMPTS.at(Math.floor((PROMPTS.length * done) / total)) ?? 'Learning how you move…';
  element('progress').setAttribute('value', String(done / total));
  element('count').textContent = `${done} of ${total} captures`;
}

export function showWaiting(): void {
  element('verdict').textContent = 'Measuring…';
  element('risk').textContent = '–';
}

export function showVerdict({ risk, decision, reasons }: Verdict, isOffline: boolean): void {
  const origin = isOffline ? 'Scored on this phone. Advisory only.' : 'Scored by the server.';
  element('answer').dataset.decision = decision;
  element('verdict').textContent = VERDICTS[decision];
  element('risk').textContent = risk?.toFixed(2) ?? '–';
  element('origin').textContent = reasons.length > 0 ? `${origin} Reason: ${reasons.join(', ')}.` : origin;

  const bar = document.createElement('span');
  bar.dataset.decision = decision;
  bar.style.height = `${100 * (risk ?? 0)}%`;
  element('history').replaceChildren(...[...Array.from(element('history').children), bar].slice(-HISTORY));
}
