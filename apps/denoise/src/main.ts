import { runService } from '#libs/runtime';
import { denoise } from './index.js';

await runService(denoise);
