import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
// tfjs-core ships its gradients unregistered; of the published packages, this is the smallest that registers them.
import '@tensorflow/tfjs-layers';
import { registerWasmGradients } from './wasm-gradients.js';

/** Not a dependency, since it downloads a binary when it is installed. */
const NATIVE_PACKAGE = '@tensorflow/tfjs-node';

let chosen: Promise<string> | undefined;

/** Starts TensorFlow.js once per thread, on tfjs-node if it is installed and else on wasm. Gives the backend's name. */
export function startBackend(): Promise<string> {
  return (chosen ??= choose());
}

async function choose(): Promise<string> {
  registerWasmGradients();
  const name = (await loadNative()) ? 'tensorflow' : 'wasm';
  if (!(await tf.setBackend(name))) throw new Error(`TensorFlow.js could not start its ${name} backend`);
  return name;
}

async function loadNative(): Promise<boolean> {
  try {
    await import(/* @vite-ignore */ NATIVE_PACKAGE);
  } catch (cause) {
    if ((cause as { code?: string }).code === 'ERR_MODULE_NOT_FOUND') return false;
    throw new Error(`${NATIVE_PACKAGE} is installed but does not load: rebuild or remove it`, { cause });
  }
  // tfjs-node 4.22 calls two functions that Node 23 removed.
  Object.assign(process.getBuiltinModule('node:util'), {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  return true;
}
