export type { Answer, AuditEntry, Capture, Decision, MintedToken, PastScore, ProblemCode } from '#libs/contracts';
export type { ProblemDocument, ProfileMetrics, Reason, Status, TokenRequest } from '#libs/contracts';
export type { Strictness } from '#libs/recipes';
export type { CaptureKind } from '#libs/signal';
export { ApiError, NoAnswerError } from '../http/errors.js';
export { MotionAuthClient } from './client.js';
export type { ProfileClient } from './profile-client.js';
export type { ClientOptions, Unanswered } from './session.js';
export type { UserClient } from './user-client.js';
