import { runService } from '#libs/runtime';
import { labelRefactoring } from './index.js';

await runService(labelRefactoring);
