import { STANDARD_GRAVITY } from '#libs/signal';
import type { KeyValueStorage, MotionSource, Platform, Reading } from '../device/platform.js';

interface Removable {
  remove(): void;
}

interface ExpoSensor {
  isAvailableAsync(): Promise<boolean>;
  setUpdateInterval(milliseconds: number): void;
  /** `timestamp` is in seconds. */
  addListener(listener: (measurement: { x: number; y: number; z: number; timestamp: number }) => void): Removable;
}

/** The app passes in its own modules, so that this package depends on neither Expo nor React Native. */
export interface ExpoModules {
  /** From expo-sensors. */
  Accelerometer: ExpoSensor;
  Gyroscope: ExpoSensor;
  /** From react-native. */
  AppState: { currentState: string | null; addEventListener(type: 'change', listener: () => void): Removable };
  Platform: { OS: string };
  /** Such as AsyncStorage. */
  storage: KeyValueStorage;
}

/** Expo gives acceleration in g on both systems, but with each system's own sign. */
function expoSensors({ Accelerometer, Gyroscope, Platform: { OS } }: ExpoModules): MotionSource {
  const isAndroid = OS === 'android';
  return {
    convention: isAndroid ? 'android' : 'core-motion',
    requestAccess: () => Accelerometer.isAvailableAsync(),
    subscribe(onReading) {
      const listen = (module: ExpoSensor, sensor: Reading['sensor'], scale: number): Removable =>
        module.addListener(({ x, y, z, timestamp }) =>
          onReading({ sensor, t: 1000 * timestamp, x: scale * x, y: scale * y, z: scale * z }),
        );
      const listeners = [
        listen(Accelerometer, 'accelerometer', isAndroid ? STANDARD_GRAVITY : 1),
        listen(Gyroscope, 'gyroscope', 1),
      ];
      return {
        setInterval(milliseconds) {
          // On Android, Expo passes a reading on only when more than the interval has gone by.
          for (const module of [Accelerometer, Gyroscope]) module.setUpdateInterval(milliseconds - (isAndroid ? 1 : 0));
        },
        stop: () => listeners.forEach((listener) => listener.remove()),
      };
    },
  };
}

/** React Native has no global view of touches or fields: call the device's `tap`, `pause` and `resume` yourself. */
export function expoPlatform(modules: ExpoModules): Platform {
  const { AppState, Platform, storage } = modules;
  if (!['ios', 'android'].includes(Platform.OS)) {
    throw new Error(`expoPlatform is for iOS and Android, not "${Platform.OS}". On the web, use browserPlatform.`);
  }
  return {
    source: expoSensors(modules),
    storage,
    // `inactive` is the app under a system sheet, such as a passkey's: still on screen, and in the same hands.
    isVisible: () => AppState.currentState !== 'background',
    isEnteringSecret: () => false,
    watch({ onChange }) {
      const listener = AppState.addEventListener('change', onChange);
      return () => listener.remove();
    },
  };
}
