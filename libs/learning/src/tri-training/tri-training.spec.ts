import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fitNaiveBayes, labelled } from '../classifiers/index.js';
import { Random } from '../random.js';
import { labelsToTake, triTrain } from './tri-training.js';

describe("Zhou and Li's update rule", () => {
  it.each([
    ['takes all when error × count falls', { error: 0.2, count: 100 }, 0.1, 150, 150],
    ['subsamples until it falls', { error: 0.25, count: 100 }, 0.125, 500, 199],
    ['takes none when the error has not fallen', { error: 0.1, count: 100 }, 0.1, 500, 0],
    ['takes none when there are no more than last time', { error: 0.2, count: 100 }, 0.05, 100, 0],
    ['takes none when one more would be too many', { error: 0.2, count: 10 }, 0.19, 500, 0],
    ['starts from the least count that can grow', { error: 0.5, count: 0 }, 0.0625, 500, 7],
    ['takes all from teachers who make no mistake', { error: 0.5, count: 0 }, 0, 500, 500],
  ])('%s', (_, last, error, offered, expected) => {
    expect(labelsToTake(last, error, offered)).toBe(expected);
  });

  it('never lets the expected number of wrong labels rise', () => {
    const error = fc.integer({ min: 0, max: 64 }).map((n) => n / 128);
    const count = fc.integer({ min: 1, max: 1000 });
    const falls = fc.property(fc.record({ error, count }), error, count, (last, now, offered) => {
      const taken = labelsToTake(last, now, offered);
      return taken === 0 || (taken > last.count && taken <= offered && now * taken < last.error * last.count);
    });
    fc.assert(falls, { seed: 1 });
  });
});

describe('triTrain', () => {
  const random = new Random(1);
  const around = (centre, length) => Array.from({ length }, () => Float32Array.of(centre + random.normal()));
  const known = [...labelled(around(6, 12), true), ...labelled(around(-6, 60), false)];
  const unlabelled = [...around(6, 30), ...around(-6, 10)];

  it('starts from a third of the known data, then teaches what the other two agree on', () => {
    const lessons = [];
    const pupil = (examples) => (lessons.push(examples), fitNaiveBayes(examples));
    triTrain([pupil, fitNaiveBayes, fitNaiveBayes], known, unlabelled, new Random(2));

    const positives = (examples) => examples.filter(({ positive }) => positive).length;
    expect(lessons.map((examples) => [examples.length, positives(examples)])).toEqual([
      [24, 4],
      [112, 42],
    ]);
  });

  it('learns nothing from teachers who are no better than chance', () => {
    let fits = 0;
    const pupil = (examples) => (fits++, fitNaiveBayes(examples));
    const credulous = () => () => 1;
    triTrain([pupil, credulous, credulous], known, unlabelled, new Random(2));
    expect(fits).toBe(1);
  });
});
