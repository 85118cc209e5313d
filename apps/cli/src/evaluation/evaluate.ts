import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { evaluate, examine, scoresFile, summary, type Questions } from '#libs/evaluation';
import { loadRecipe, type RecipeName } from '#libs/recipes';
import { readDataSet } from '#libs/recordings';
import { withProgress } from './progress.js';

export interface EvaluateOptions extends Questions {
  recipe: RecipeName;
  shots?: number;
  seed: number;
  scores?: string;
  json?: boolean;
}

export async function evaluateDataSet(folder: string, options: EvaluateOptions): Promise<void> {
  const { shots, seed, strictness, scores } = options;
  // Now, so that a mistyped path does not cost a whole run.
  for (const file of [scores]) if (file) mkdirSync(dirname(file), { recursive: true });

  const findings = await withProgress(async (onProgress) => {
    const dataSet = readDataSet(folder, (done, total) => onProgress('Reading recordings', done, total));
    const evaluation = await evaluate(dataSet, await loadRecipe(options.recipe), { shots, seed, onProgress });
    if (scores) writeFileSync(scores, scoresFile(evaluation.trials, strictness));
    return examine(evaluation, options);
  });
  console.log(options.json ? JSON.stringify(findings, undefined, 2) : summary(findings));
}
