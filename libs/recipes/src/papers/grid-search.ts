import { decisionValues, equalErrorRate, fitSvm, type SvmOptions } from '#libs/learning';

export interface Sides {
  owner: Float32Array[];
  others: Float32Array[];
}

/** One owner's features: what their SVM is fitted to, and other captures and people that judge it. */
export interface Task {
  training: Sides;
  validation: Sides;
}

/** The SVM settings with the lowest mean equal error rate on the tasks' validation data; the first of equals. */
export function gridSearch(grid: readonly SvmOptions[], tasks: readonly Task[]): SvmOptions {
  const errors = grid.map((options) => tasks.reduce((sum, task) => sum + validationError(options, task), 0));
  return grid[errors.indexOf(Math.min(...errors))];
}

export function validationError(options: SvmOptions, { training, validation }: Task): number {
  const svm = fitSvm(training.owner, training.others, options);
  const risks = (features: Float32Array[]): number[] => decisionValues(svm, features).map((margin) => -margin);
  return equalErrorRate(risks(validation.owner), risks(validation.others));
}

export function rbfGrid(costs: readonly number[], gammas: readonly number[]): SvmOptions[] {
  return costs.flatMap((cost) => gammas.map((gamma): SvmOptions => ({ kernel: { type: 'rbf', gamma }, cost })));
}
