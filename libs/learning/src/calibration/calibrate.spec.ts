import { describe, expect, it } from 'vitest';
import { Random } from '../random.js';
import { calibrate, fusedRisk } from './calibrate.js';
import { acceptedShare, equalErrorRate } from './rates.js';

const options = { targets: { loose: 0.1, tight: 0.01 }, validateAt: 'loose', maxFused: 4 };
const random = new Random(1);
const normals = (count, mean) => Array.from({ length: count }, () => mean + random.normal());
/** People differ from each other as much as their captures do, so fusing removes only half of the variance. */
const crowd = (count) => normals(count, 0).map((mean) => normals(20, mean));

describe('calibrate', () => {
  it('keeps its targets on new strangers, for one capture and for several', () => {
    const { thresholds } = calibrate({ owner: [], strangers: crowd(1000) }, options);
    const newcomers = crowd(5000);
    for (const fused of [1, 4]) {
      const risks = newcomers.map((margins) => fusedRisk(margins.slice(0, fused)));
      expect(acceptedShare(risks, thresholds.loose[fused - 1])).toBeCloseTo(0.1, 1.4);
      expect(acceptedShare(risks, thresholds.tight[fused - 1])).toBeCloseTo(0.01, 2);
    }
  });

  it('reports the errors at the threshold that it chose', () => {
    const { validation } = calibrate(
      { owner: normals(4000, 2), strangers: normals(4000, 0).map((margin) => [margin]) },
      options,
    );
    expect(validation.equalErrorRate).toBeCloseTo(0.159, 1.7);
    expect(validation.falseAcceptRate).toBeCloseTo(0.1, 2);
    expect(validation.falseRejectRate).toBeCloseTo(0.236, 1.3);
  });

  it("moves a threshold towards the prior's quantile", () => {
    const prior = { weight: 0.5, spread: 2 };
    const { thresholds } = calibrate({ owner: [], strangers: [[-1, -1]] }, { ...options, prior });
    expect(thresholds.tight[0]).toBeCloseTo(fusedRisk([-1 + 2.326]), 2);
  });

  it('accepts nobody when there are no strangers', () => {
    expect(calibrate({ owner: [1], strangers: [] }, options).thresholds.loose).toEqual([0, 0, 0, 0]);
  });
});

describe('equalErrorRate', () => {
  it.each([
    [[0.1, 0.2], [0.3, 0.4], 0],
    [[0.1, 0.3], [0.2, 0.4], 0.5],
    [[0.3, 0.4], [0.1, 0.2], 1],
    [[0.5, 0.5], [0.5], 0.5],
    [[NaN], [0.5], 0.5],
  ])('of owners %j and strangers %j is %d', (owner, strangers, rate) => {
    expect(equalErrorRate(owner, strangers)).toBe(rate);
  });
});
