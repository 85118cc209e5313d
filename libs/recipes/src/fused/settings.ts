/** The stages of a population's fit that an ablation can turn down. */
export interface Settings {
  /** At 0.5 every feature varies equally between sittings; above it the steady ones count for more still. */
  emphasisPower: number;
  /** How many directions of drift between sittings are damped. */
  drifts: number;
  sharedPrototypes: number;
}

export const SETTINGS: Settings = { emphasisPower: 1, drifts: 160, sharedPrototypes: 128 };
