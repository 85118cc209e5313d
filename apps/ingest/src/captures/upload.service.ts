import { Injectable } from '@nestjs/common';
import { Config } from '#libs/config';
import { Problem, TOPICS } from '#libs/contracts';
import type { Capture, RawCapture, Trust, Upload, UploadReceipt } from '#libs/contracts';
import { Publisher } from '#libs/messaging';
import { LagMonitor, type ProfileCaller } from '#libs/runtime';
import type { Readings } from '#libs/signal';
import { fingerprint, keyedHash, Profiles, type Profile } from '#libs/store';

const CAPTURE_TOPICS = [TOPICS.rawCaptures.name, TOPICS.cleanCaptures.name];

function compact({ t, x, y, z }: Readings): RawCapture['sensors']['accelerometer'] {
  return { t: new Float32Array(t), x: new Float32Array(x), y: new Float32Array(y), z: new Float32Array(z) };
}

function sensorsOf({ accelerometer, gyroscope, gravity }: Capture): RawCapture['sensors'] {
  return {
    accelerometer: compact(accelerometer),
    gyroscope: gyroscope && compact(gyroscope),
    gravity: gravity && compact(gravity),
  };
}

@Injectable()
export class UploadService {
  constructor(
    private readonly profiles: Profiles,
    private readonly publisher: Publisher,
    private readonly lag: LagMonitor,
    private readonly config: Config,
  ) {}

  /** Resolves once the log holds every capture. */
  async accept({ tenant, path, phone, traceparent }: ProfileCaller, upload: Upload): Promise<UploadReceipt> {
    if (upload.verified && phone) {
      throw new Problem('forbidden', 'Only the backend, with its key, can mark captures verified.', {
        field: 'verified',
      });
    }
    this.refuseIfBehind();
    const profile = phone?.profile ?? (await this.profiles.findOrCreate(path));
    const receivedAt = Date.now();
    if (upload.verified) await this.profiles.markVerified(profile, receivedAt);
    const trust = upload.verified ? 'verified' : this.trustInUnverified(profile, receivedAt);
    const messages = upload.captures.map((capture): RawCapture => ({
      profile: profile.key,
      generation: profile.generation,
      kind: capture.kind,
      id: keyedHash(tenant.secret, 'capture', capture.id),
      fingerprint: fingerprint(tenant.secret, capture),
      capturedAt: Date.parse(capture.capturedAt),
      receivedAt,
      convention: capture.convention,
      trust,
      recipe: tenant.recipe,
      sensors: sensorsOf(capture),
      traceparent,
    }));
    await this.publisher.publish(TOPICS.rawCaptures, messages);
    return { accepted: messages.length };
  }

  /** Better to have senders wait than to let the log fill its disk, or retention delete what was accepted. */
  private refuseIfBehind(): void {
    const unprocessed = this.lag.latest.filter(({ topic }) => CAPTURE_TOPICS.includes(topic));
    if (unprocessed.reduce((sum, { messages }) => sum + messages, 0) < this.config.maxBacklog) return;
    throw new Problem('overloaded', 'Too many captures are waiting to be processed.', { retryAfterSeconds: 10 });
  }

  /** By the time of arrival, since the time of capture is the phone's own word. */
  private trustInUnverified({ firstVerifiedAt }: Profile, receivedAt: number): Trust {
    return firstVerifiedAt !== null && receivedAt < firstVerifiedAt + this.config.trustWindow ? 'early' : 'untrusted';
  }
}
