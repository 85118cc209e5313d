const CAUSES = {
  'no-consent': 'Nothing is recorded before grantConsent() has succeeded.',
  hidden: 'The app was hidden.',
  paused: 'A password or a PIN was being entered.',
  busy: 'Another recording was under way.',
  'no-lead-in': 'The half second before the tap was not recorded. Is "tap" among the kinds?',
  'no-readings': 'The motion sensors gave no readings.',
  faulty: 'The readings cannot be used.',
  flat: 'The phone lay flat, which says nothing about who has it.',
  constant: 'The readings never changed.',
} as const;

export type CaptureFailure = keyof typeof CAUSES;

/** Why a recording gave no capture. */
export class CaptureError extends Error {
  override readonly name = 'CaptureError';

  constructor(
    readonly reason: CaptureFailure,
    message: string = CAUSES[reason],
  ) {
    super(message);
  }
}
