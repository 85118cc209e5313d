function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/**
 * Passes what the other modes leave through a Wiener filter around this mode's centre, then moves the centre to the
 * mode's mean frequency. Returns the squared change of the mode.
 */
function updateMode(residual: usize, frequencies: usize, mode: usize, centre: usize, bytes: usize): f32 {
  const one = f32x4.splat(1);
  const middle = v128.load32_splat(centre);
  let energy = f32x4.splat(0);
  let moment = energy;
  let change = energy;
  for (let at: usize = 0; at < bytes; at += 16) {
    const frequency = v128.load(frequencies + at);
    const offset = f32x4.sub(frequency, middle);
    const before = v128.load(mode + at);
    const available = f32x4.add(v128.load(residual + at), before);
    const after = f32x4.div(available, f32x4.add(one, f32x4.mul(offset, offset)));
    v128.store(mode + at, after);
    v128.store(residual + at, f32x4.sub(available, after));
    const power = f32x4.mul(after, after);
    const step = f32x4.sub(after, before);
    energy = f32x4.add(energy, power);
    moment = f32x4.add(moment, f32x4.mul(power, frequency));
    change = f32x4.add(change, f32x4.mul(step, step));
  }
  // A mode without energy, as in flat input, has no mean frequency and stays where it is.
  if (total(energy) > 0) store<f32>(centre, total(moment) / total(energy));
  return total(change);
}

/**
 * The iteration of variational mode decomposition on a real spectrum of `bins` values, a multiple of 4.
 * `residual` starts as the spectrum and `modes` as zeros. Frequencies and centres come multiplied by √α.
 */
export function sweepModes(
  residual: usize,
  frequencies: usize,
  modes: usize,
  centres: usize,
  count: usize,
  bins: usize,
  tolerance: f32,
  maxSweeps: i32,
): void {
  const bytes = bins * 4;
  let sweeps = 0;
  let change: f32;
  do {
    change = 0;
    for (let k: usize = 0; k < count; k++) {
      change += updateMode(residual, frequencies, modes + k * bytes, centres + k * 4, bytes);
    }
  } while (++sweeps < maxSweeps && change > tolerance);
}
