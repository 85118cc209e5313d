import type { Filters, Operations, Size } from './network.js';

/** Convolution, rectifier and max pooling. Pooling goes first, which gives the same values from less work. */
export function convolveAndPool<V>(ops: Operations<V>, name: string, x: V, filters: Filters, pool: Size): V {
  return ops.relu(ops.addBias(`${name}.bias`, ops.maxPool(ops.convolve(name, x, filters), pool)));
}

/** A fully connected layer, without activation. */
export function dense<V>(ops: Operations<V>, name: string, x: V, units: number): V {
  const [rows, columns, channels] = ops.shapeOf(x);
  const flat = ops.reshape(x, [1, 1, rows * columns * channels]);
  return ops.addBias(`${name}.bias`, ops.convolve(name, flat, { count: units, size: [1, 1] }));
}

/** A convolutional LSTM that reads each row as one frame. Returns its output after every frame. */
export function convLstm<V>(ops: Operations<V>, name: string, frames: V, count: number, width: number): V[] {
  const filters: Filters = { count, size: [1, width], padded: true };
  // What the frames add to a gate does not depend on the state, so it is computed for all of them at once.
  const gate = (label: string): ((step: number, output?: V) => V) => {
    const prefix = `${name}.${label}`;
    const fromFrames = ops.splitRows(ops.addBias(`${prefix}.bias`, ops.convolve(prefix, frames, filters)));
    return (step, output) =>
      output ? ops.add(fromFrames[step], ops.convolve(`${prefix}.recurrent`, output, filters)) : fromFrames[step];
  };
  const [input, forget, candidate, reveal] = ['input', 'forget', 'candidate', 'output'].map(gate);

  const outputs: V[] = [];
  let cell: V | undefined;
  for (let step = 0; step < ops.shapeOf(frames)[0]; step++) {
    const last = outputs.at(-1);
    const written = ops.multiply(ops.sigmoid(input(step, last)), ops.tanh(candidate(step, last)));
    cell = cell ? ops.add(ops.multiply(ops.sigmoid(forget(step, last)), cell), written) : written;
    outputs.push(ops.multiply(ops.sigmoid(reveal(step, last)), ops.tanh(cell)));
  }
  return outputs;
}
