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

/** Converts signed bytes to floats. `count` is a multiple of 4. */
export function widen(bytes: usize, out: usize, count: usize): void {
  for (let i: usize = 0; i < count; i += 4) {
    const integers = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(bytes + i)));
    v128.store(out + 4 * i, f32x4.convert_i32x4_s(integers));
  }
}
