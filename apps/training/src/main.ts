import { runService } from '#libs/runtime';
import { training } from './index.js';

await runService(training);
