import { runService } from '#libs/runtime';
import { scoring } from './index.js';

await runService(scoring);
