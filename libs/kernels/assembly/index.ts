export { dotByteRows, dotLags, dotRows, quantise } from './product';
export { addConvolutionGradient, gatherPatches } from './convolution';
export { sweepModes } from './vmd';

/** Kernels allocate nothing: callers lay out their arrays from this address to the end of the memory. */
export function heapStart(): usize {
  return (__heap_base + 15) & ~15;
}
