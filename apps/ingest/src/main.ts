import { runService } from '#libs/runtime';
import { ingest } from './index.js';

await runService(ingest);
