import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { evaluate, examine, loadReport, scoresFile, summary, type Questions } from '#libs/evaluation';
import { loadRecipe, type RecipeName } from '#libs/recipes';
import { readDataSet } from '#libs/recordings';
import { withProgress } from '../progress.js';

export interface EvaluateOptions extends Questions {
  recipe: RecipeName;
  shots?: number;
  seed: number;
  scores?: string;
  report?: string;
  json?: boolean;
}

const REPORT_SWEEPS = { fuse: [2, 3, 5, 10], enrolmentSizes: [10, 20, 50, 100, 140] };

export async function evaluateDataSet(folder: string, options: EvaluateOptions): Promise<void> {
  const { shots, seed, strictness, scores, report } = options;
  // Now, so that a mistyped path does not cost a whole run.
  for (const file of [scores, report]) if (file) mkdirSync(dirname(file), { recursive: true });

  const findings = await withProgress(async (onProgress) => {
    const dataSet = readDataSet(folder, (done, total) => onProgress('Reading recordings', done, total));
    const evaluation = await evaluate(dataSet, await loadRecipe(options.recipe), { shots, seed, onProgress });
    if (scores) writeFileSync(scores, scoresFile(evaluation.trials, strictness));
    const found = await examine(evaluation, { ...(report && REPORT_SWEEPS), ...options });
    if (report) writeFileSync(report, (await loadReport()).renderReport(found, evaluation));
    return found;
  });
  console.log(options.json ? JSON.stringify(findings, undefined, 2) : summary(findings));
}
