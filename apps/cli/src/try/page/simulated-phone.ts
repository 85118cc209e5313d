import type { MotionSource, Reading, Subscription } from '#libs/sdk';
import { SAMPLE_INTERVAL_MS, simulatePerson } from '#libs/signal';

/** Seeds of the simulator. Neither is among the trial's population. */
const [OWNER, FRIEND] = [simulatePerson(200), simulatePerson(201)];
const INTERVAL_MS = SAMPLE_INTERVAL_MS.open;

/** Plays a simulated person's captures, one after another, as if they came from sensors. */
export class SimulatedPhone implements MotionSource {
  readonly convention = 'android';
  isLent = false;
  /** How many times faster than life. */
  speed = 1;
  private clock = 0;
  /** From the time, so that a reloaded page does not replay what it has sent. */
  private takes = Date.now() % 1e9;
  private upcoming: Reading[][] = [];

  requestAccess(): Promise<boolean> {
    return Promise.resolve(true);
  }

  subscribe(onReading: (reading: Reading) => void): Subscription {
    const timer = setInterval(() => {
      for (let i = 0; i < this.speed; i++) this.nextSample().forEach(onReading);
    }, INTERVAL_MS);
    return {
      // The rate rises as a recording begins. Starting afresh then keeps the seam between two takes out of it.
      setInterval: (milliseconds) => {
        if (milliseconds === INTERVAL_MS) this.upcoming = [];
      },
      stop: () => clearInterval(timer),
    };
  }

  private nextSample(): Reading[] {
    if (this.upcoming.length === 0) this.upcoming = this.nextTake();
    const sample = this.upcoming.shift() ?? [];
    this.clock += INTERVAL_MS;
    return sample.map((reading) => ({ ...reading, t: this.clock }));
  }

  private nextTake(): Reading[][] {
    const index = this.takes++;
    const motion = (this.isLent ? FRIEND : OWNER).capture('open', { sitting: index % 4, index });
    return motion.accelerometer.t.map((t, i) =>
      (['gyroscope', 'accelerometer'] as const).flatMap((sensor) => {
        const readings = motion[sensor];
        return readings ? [{ sensor, t, x: readings.x[i], y: readings.y[i], z: readings.z[i] }] : [];
      }),
    );
  }
}
