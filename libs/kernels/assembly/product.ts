/** The sum of each vector's lanes, as one vector. */
function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

/**
 * Dots every row of `a` with every row of `b`, two by four at a time so that the sums stay in registers.
 * `aRows` is a multiple of 2; `bRows` and `depth` are multiples of 4.
 */
export function dotRows(a: usize, b: usize, out: usize, aRows: usize, bRows: usize, depth: usize): void {
  const row = depth * 4;
  for (let j: usize = 0; j < bRows; j += 4) {
    for (let i: usize = 0; i < aRows; i += 2) {
      const zero = f32x4.splat(0);
      let p0 = zero;
      let p1 = zero;
      let p2 = zero;
      let p3 = zero;
      let q0 = zero;
      let q1 = zero;
      let q2 = zero;
      let q3 = zero;
      let right = b + j * row;
      for (let left = a + i * row, end = left + row; left < end; left += 16, right += 16) {
        const p = v128.load(left);
        const q = v128.load(left + row);
        let other = v128.load(right);
        p0 = f32x4.add(p0, f32x4.mul(p, other));
        q0 = f32x4.add(q0, f32x4.mul(q, other));
        other = v128.load(right + row);
        p1 = f32x4.add(p1, f32x4.mul(p, other));
        q1 = f32x4.add(q1, f32x4.mul(q, other));
        other = v128.load(right + 2 * row);
        p2 = f32x4.add(p2, f32x4.mul(p, other));
        q2 = f32x4.add(q2, f32x4.mul(q, other));
        other = v128.load(right + 3 * row);
        p3 = f32x4.add(p3, f32x4.mul(p, other));
        q3 = f32x4.add(q3, f32x4.mul(q, other));
      }
      v128.store(out + (i * bRows + j) * 4, totals(p0, p1, p2, p3));
      v128.store(out + ((i + 1) * bRows + j) * 4, totals(q0, q1, q2, q3));
    }
  }
}

/** Sixteen bytes times sixteen 16-bit integers, summed into four lanes. */
function byteProducts(low: v128, high: v128, at: usize): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(low, v128.load8x8_s(at)), i32x4.dot_i16x8_s(high, v128.load8x8_s(at, 8)));
}

/** As `dotRows`, for 16-bit integers in `a` and bytes in `b`. `bRows` is a multiple of 4, and `depth` of 16. */
export function dotByteRows(a: usize, b: usize, out: usize, aRows: usize, bRows: usize, depth: usize): void {
  for (let j: usize = 0; j < bRows; j += 4) {
    for (let i: usize = 0; i < aRows; i++) {
      let p0 = i32x4.splat(0);
      let p1 = p0;
      let p2 = p0;
      let p3 = p0;
      let left = a + 2 * i * depth;
      for (let right = b + j * depth, end = right + depth; right < end; left += 32, right += 16) {
        const low = v128.load(left);
        const high = v128.load(left, 16);
        p0 = i32x4.add(p0, byteProducts(low, high, right));
        p1 = i32x4.add(p1, byteProducts(low, high, right + depth));
        p2 = i32x4.add(p2, byteProducts(low, high, right + 2 * depth));
        p3 = i32x4.add(p3, byteProducts(low, high, right + 3 * depth));
      }
      const sums = totals(
        f32x4.convert_i32x4_s(p0),
        f32x4.convert_i32x4_s(p1),
        f32x4.convert_i32x4_s(p2),
        f32x4.convert_i32x4_s(p3),
      );
      v128.store(out + (i * bRows + j) * 4, sums);
    }
  }
}

/** Rounds `count` floats, a multiple of 8, to 16-bit integers of at most `limit`. Returns what one step is worth. */
export function quantise(values: usize, out: usize, count: usize, limit: f32): f32 {
  let peaks = f32x4.splat(f32.MIN_NORMAL_VALUE * limit);
  for (let i: usize = 0; i < count; i += 4) peaks = f32x4.max(peaks, f32x4.abs(v128.load(values + 4 * i)));
  peaks = f32x4.max(peaks, f32x4.shuffle(peaks, peaks, 2, 3, 0, 1));
  const step = max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1)) / limit;
  const factor = f32x4.splat(1 / step);
  for (let i: usize = 0; i < count; i += 8) {
    const low = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(factor, v128.load(values + 4 * i))));
    const high = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(factor, v128.load(values + 4 * i, 16))));
    v128.store(out + 2 * i, i16x8.narrow_i32x4_s(low, high));
  }
  return step;
}

/** Dots `count` values with themselves at each lag below `lags`, a multiple of 4. Zeros must follow the values. */
export function dotLags(values: usize, out: usize, count: usize, lags: usize): void {
  for (let lag: usize = 0; lag < lags; lag += 4) {
    let p0 = f32x4.splat(0);
    let p1 = p0;
    let p2 = p0;
    let p3 = p0;
    for (let t: usize = 0; t + lag < count; t += 4) {
      const now = v128.load(values + 4 * t);
      const later = values + 4 * (t + lag);
      p0 = f32x4.add(p0, f32x4.mul(now, v128.load(later)));
      p1 = f32x4.add(p1, f32x4.mul(now, v128.load(later, 4)));
      p2 = f32x4.add(p2, f32x4.mul(now, v128.load(later, 8)));
      p3 = f32x4.add(p3, f32x4.mul(now, v128.load(later, 12)));
    }
    v128.store(out + 4 * lag, totals(p0, p1, p2, p3));
  }
}
