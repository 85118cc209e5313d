import { type Architecture, convolveAndPool, dense } from '#libs/learning';
import { SAMPLES } from '#libs/signal';

/** The kernels of 21 and 13 samples and the 64 features are Zhu's; the numbers of filters and the pooling are ours. */
export const MODE_CNN: Architecture = {
  inputShape: (length) => [1, SAMPLES, length / SAMPLES],
  embed(ops, modes) {
    const first = convolveAndPool(ops, 'first', modes, { count: 16, size: [1, 21] }, [1, 3]);
    const second = convolveAndPool(ops, 'second', first, { count: 32, size: [1, 13] }, [1, 3]);
    return ops.relu(dense(ops, 'features', second, 64));
  },
  headDropout: 0,
};
