// Convolutions of stride 1. An image is [row][column][channel] and filters are [filter][row][column][channel].
// The image is taken to have `padRows` zeros above and below, and `padColumns` on each side.

/** Copies the values under each place of the filter into one row of `patches`, which starts as zeros (im2col). */
export function gatherPatches(
  image: usize,
  patches: usize,
  depth: i32,
  rows: i32,
  columns: i32,
  channels: i32,
  filterRows: i32,
  filterColumns: i32,
  padRows: i32,
  padColumns: i32,
): void {
  const pixel = channels * 4;
  for (let top = -padRows; top + filterRows <= rows + padRows; top++) {
    for (let left = -padColumns; left + filterColumns <= columns + padColumns; left++, patches += depth * 4) {
      const skipped = max(0, -left);
      const run = (min(filterColumns, columns - left) - skipped) * pixel;
      for (let row = max(0, -top), end = min(filterRows, rows - top); row < end; row++) {
        const inImage = image + ((top + row) * columns + left + skipped) * pixel;
        memory.copy(patches + (row * filterColumns + skipped) * pixel, inImage, run);
      }
    }
  }
}

function addScaled(target: usize, source: usize, factor: f32, bytes: i32): void {
  const factors = f32x4.splat(factor);
  let at = 0;
  for (; at + 16 <= bytes; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(factors, v128.load(source + at))));
  }
  for (; at < bytes; at += 4) store<f32>(target + at, load<f32>(target + at) + factor * load<f32>(source + at));
}

/**
 * Adds one image's share to the gradient of a convolution: into `image` if `toImage`, else into `filters`,
 * reading the other.
 *
 * After a rectifier and pooling, most of `outputGradient` is zero. Visiting only the rest beats a matrix product.
 */
export function addConvolutionGradient(
  image: usize,
  filters: usize,
  outputGradient: usize,
  toImage: bool,
  filterCount: i32,
  rows: i32,
  columns: i32,
  channels: i32,
  filterRows: i32,
  filterColumns: i32,
  padRows: i32,
  padColumns: i32,
): void {
  const pixel = channels * 4;
  for (let top = -padRows; top + filterRows <= rows + padRows; top++) {
    for (let left = -padColumns; left + filterColumns <= columns + padColumns; left++) {
      const skipped = max(0, -left);
      const run = (min(filterColumns, columns - left) - skipped) * pixel;
      for (let filter = 0; filter < filterCount; filter++, outputGradient += 4) {
        const factor = load<f32>(outputGradient);
        if (factor === 0) continue;
        for (let row = max(0, -top), end = min(filterRows, rows - top); row < end; row++) {
          const inImage = image + ((top + row) * columns + left + skipped) * pixel;
          const inFilter = filters + ((filter * filterRows + row) * filterColumns + skipped) * pixel;
          addScaled(toImage ? inImage : inFilter, toImage ? inFilter : inImage, factor, run);
        }
      }
    }
  }
}
