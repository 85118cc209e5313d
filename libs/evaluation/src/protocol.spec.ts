import { parse } from 'csv-parse/sync';
import { describe, expect, it, vi } from 'vitest';
import { evaluate, scoresFile, withEnrolmentSize, withFusedCaptures } from './index.js';
import { gripRecipe, simulatedDataSet } from './testing/toy.js';

const dataSet = simulatedDataSet();

describe('the protocol', () => {
  it('tries each model on its own fold, none of whom its population has seen', async () => {
    const { owners, trials } = await evaluate(dataSet, gripRecipe);
    expect(owners.map(({ population }) => population.shared.join())).toEqual(
      Array(3).fill(['p1,p3,p5', 'p0,p2,p4']).flat(),
    );
    const onP2 = trials.filter(({ owner }) => owner === 'p2');
    expect(new Set(onP2.map(({ person }) => person))).toEqual(new Set(['p0', 'p2', 'p4']));
    expect(new Set(trials.map(({ probe }) => probe.recording))).toEqual(new Set(['r4', 'r5']));
    expect(trials).toHaveLength(6 * 3 * 20);
  });

  it('gives the population both folders, and an owner only evenly spaced enrol captures', async () => {
    const [fitPopulation, fitProfile] = [vi.fn(gripRecipe.fitPopulation), vi.fn(gripRecipe.fitProfile)];
    await evaluate(dataSet, { ...gripRecipe, fitPopulation, fitProfile }, { shots: 4 });
    expect(fitPopulation.mock.calls[0][0].map(({ examples }) => examples.length)).toEqual([60, 60, 60]);
    expect(fitProfile.mock.calls[0][1].examples.map(({ sitting }) => sitting)).toEqual([0, 1, 2, 3]);
  });

  it('stops at a risk that is no number, and at a data set that cannot be split', async () => {
    await expect(evaluate(dataSet, { ...gripRecipe, score: () => NaN })).rejects.toThrow(/risk of NaN/);
    await expect(evaluate(simulatedDataSet(3), gripRecipe)).rejects.toThrow(/3 people/);
    const people = dataSet.people.with(1, { ...dataSet.people[1], enrol: [] });
    await expect(evaluate({ ...dataSet, people }, gripRecipe)).rejects.toThrow(/p1 has no enrol captures/);
  });

  it('fuses each probe once, and judges by the threshold for that number', async () => {
    const evaluation = await evaluate(dataSet, gripRecipe);
    for (const { model } of evaluation.owners) model.thresholds.strict[2] = 1.1;
    expect(await withFusedCaptures(evaluation, 3)).toMatchObject({ ownerTrials: 6 * 6, falseAccepts: { strict: 1 } });
  });

  it('gives for an enrolment size what that many shots give', async () => {
    const [all, few] = [await evaluate(dataSet, gripRecipe), await evaluate(dataSet, gripRecipe, { shots: 3 })];
    expect(await withEnrolmentSize(all, 3)).toEqual(await withEnrolmentSize(few, 100));
    expect(await withEnrolmentSize(all, 3)).not.toEqual(await withEnrolmentSize(all, 100));
  });

  it('writes every trial unrounded, whatever people are called', async () => {
    const { trials } = await evaluate(
      simulatedDataSet(4, (i) => `Doe, "${i}"`),
      gripRecipe,
    );
    const rows = parse(scoresFile(trials, 'strict'), { columns: true });
    expect(rows[11]).toMatchObject({ owner: 'Doe, "0"', person: 'Doe, "0"', recording: 'r5', capture: '1' });
    expect(rows.map(({ risk, decision }) => [Number(risk), decision])).toEqual(
      trials.map(({ risk }) => [risk, risk < 0.1 ? 'owner' : 'other']),
    );
  });
});
