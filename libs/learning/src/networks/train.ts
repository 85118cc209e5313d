import type { Lessons } from './gradient-descent.js';
import type { Architecture, Weights } from './network.js';

/** Trains a network to tell the classes apart. TensorFlow.js is loaded here, so a process that only scores never does. */
export async function trainNetwork(architecture: Architecture, lessons: Lessons): Promise<Weights> {
  const [{ startBackend }, { descend }] = await Promise.all([import('./backend.js'), import('./gradient-descent.js')]);
  await startBackend();
  return descend(architecture, lessons);
}
