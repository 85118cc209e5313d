import type { MotionSource, Reading } from '#libs/sdk';

const WINDOW_MS = 3000;
/** In m/s². The plot zooms in no further, or a still phone's noise would look like movement. */
const LEAST_RANGE = 0.5;
const AXES = ['x', 'y', 'z'] as const;

/** Each axis is drawn about its mean, which takes gravity out. */
function draw(canvas: HTMLCanvasElement, readings: Reading[]): void {
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext('2d');
  if (!pen) return;
  const swings = AXES.map((axis) => {
    const mean = readings.reduce((sum, reading) => sum + reading[axis], 0) / readings.length;
    return readings.map((reading) => reading[axis] - mean);
  });
  const range = 1.1 * Math.max(LEAST_RANGE, ...swings.flat().map(Math.abs));
  const now = readings[readings.length - 1].t;
  pen.lineWidth = 1.5 * devicePixelRatio;
  pen.lineJoin = 'round';
  AXES.forEach((axis, row) => {
    pen.strokeStyle = getComputedStyle(canvas).getPropertyValue(`--${axis}`);
    pen.beginPath();
    readings.forEach(({ t }, i) =>
      pen.lineTo(width * (1 - (now - t) / WINDOW_MS), (height / 2) * (1 - swings[row][i] / range)),
    );
    pen.stroke();
  });
}

/** The same source, which also draws on the canvas while the SDK listens to it. */
export function plotted(source: MotionSource, canvas: HTMLCanvasElement): MotionSource {
  const recent: Reading[] = [];
  let frame = 0;
  return {
    convention: source.convention,
    requestAccess: () => source.requestAccess(),
    subscribe: (onReading) =>
      source.subscribe((reading) => {
        onReading(reading);
        if (reading.sensor !== 'accelerometer') return;
        recent.push(reading);
        while (recent[0].t < reading.t - WINDOW_MS) recent.shift();
        frame ||= requestAnimationFrame(() => {
          frame = 0;
          draw(canvas, recent);
        });
      }),
  };
}
