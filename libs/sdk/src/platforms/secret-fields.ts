/** What a frame or its hosted card fields hold cannot be seen from outside, so it counts as secret. */
const SECRET_FIELD = [
  'iframe',
  'input[type=password]',
  'input[autocomplete*=password i]',
  'input[autocomplete*=one-time-code i]',
  'input[autocomplete*=cc- i]',
].join();

const SECRET_WORDS = ['password', 'passcode', 'pin', 'otp', 'cvc', 'cvv'];

function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

/** Catches `card_pin` and `newPassword`, whatever the field's type, and spares `shipping`. */
function hasSecretName({ name, id }: HTMLInputElement): boolean {
  const words = `${name} ${id}`.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return words.some((word) => SECRET_WORDS.includes(word.toLowerCase()));
}

/** Whether a secret field has the focus, or something marked `data-motionauth-pause`, such as a PIN pad, is shown. */
export function isEnteringSecret(): boolean {
  const focused = focusedElement();
  if (focused?.matches(SECRET_FIELD) || (focused instanceof HTMLInputElement && hasSecretName(focused))) return true;
  return Array.from(document.querySelectorAll('[data-motionauth-pause]')).some(
    (pad) => pad.getClientRects().length > 0,
  );
}
