export type { Capture } from '#libs/contracts';
export type { CaptureKind } from '#libs/signal';
export { ApiError, NoAnswerError } from '../http/errors.js';
export { CaptureError, type CaptureFailure } from './capture-error.js';
export { MotionAuthDevice, type DeviceOptions } from './device.js';
export type { KeyValueStorage, MotionSource, Platform, Reading, Subscription } from './platform.js';
