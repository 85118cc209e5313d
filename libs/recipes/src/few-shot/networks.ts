import { type Architecture, convLstm, convolveAndPool, dense, type Operations } from '#libs/learning';
import { SAMPLES } from '#libs/signal';
import { IMAGE_ROWS } from './image.js';

// The 256 features and the dropout are the paper's; the numbers of filters, the pooling and the frames are ours.
export const FEATURES = 256;
const DROPOUT = 0.4;
const FRAMES = 6;

function fullyConnected<V>(ops: Operations<V>, x: V): V {
  const hidden = ops.dropout(ops.relu(dense(ops, 'hidden', x, FEATURES)), DROPOUT);
  return ops.relu(dense(ops, 'features', hidden, FEATURES));
}

const cnn: Architecture = {
  inputShape: () => [SAMPLES, IMAGE_ROWS.length, 1],
  embed(ops, image) {
    const maps = [16, 32, 64].reduce(
      (x, count, i) => convolveAndPool(ops, `convolution${i}`, x, { count, size: [3, 3], padded: true }, [2, 2]),
      image,
    );
    return fullyConnected(ops, maps);
  },
  headDropout: DROPOUT,
};

/** Reads the image as six frames of 25 samples, with its rows as channels. */
const convolutionalLstm: Architecture = {
  inputShape: () => [FRAMES, SAMPLES / FRAMES, IMAGE_ROWS.length],
  embed(ops, image) {
    const frames = [16, 16].reduce((x, count, i) => ops.stackRows(convLstm(ops, `lstm${i}`, x, count, 3)), image);
    return fullyConnected(ops, ops.maxPool(frames, [1, 2]));
  },
  headDropout: DROPOUT,
};

export const NETWORKS = { cnn, 'conv-lstm': convolutionalLstm };
export type NetworkName = keyof typeof NETWORKS;
