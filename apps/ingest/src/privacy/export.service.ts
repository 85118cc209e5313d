import { Readable } from 'node:stream';
import { Injectable, StreamableFile } from '@nestjs/common';
import { isoTime, type AuditAction } from '#libs/contracts';
import type { Caller, ProfileCaller, UserCaller } from '#libs/runtime';
import { axesOf, axis, CAPTURE_KINDS, type Signal } from '#libs/signal';
import { AuditLog, Captures, pastScoreOf, Profiles, refOf, Scores, Standings, unpack } from '#libs/store';
import type { Profile, ScoredCapture } from '#libs/store';

type Line = { type: 'profile' | 'model' | 'capture' | 'score' | 'end' } & Record<string, unknown>;

function sensorsOf(signal: Signal): object {
  const sensor = (first: number): object =>
    Object.fromEntries(['x', 'y', 'z'].map((name, i) => [name, Array.from(axis(signal, first + i))]));
  return { accelerometer: sensor(0), ...(axesOf(signal) === 6 && { gyroscope: sensor(3) }) };
}

/** Streams JSON lines, one profile in memory at a time. The last line is `end`, so a cut-off export shows. */
@Injectable()
export class ExportService {
  constructor(
    private readonly profiles: Profiles,
    private readonly standings: Standings,
    private readonly captures: Captures,
    private readonly scores: Scores,
    private readonly audit: AuditLog,
  ) {}

  async ofDevice(caller: ProfileCaller): Promise<StreamableFile> {
    return this.stream(caller, 'device.exported', caller.path.key, [await this.profiles.require(caller.path.key)]);
  }

  ofUser(caller: UserCaller): Promise<StreamableFile> {
    return this.stream(caller, 'user.exported', caller.userKey, this.profiles.within(caller.userKey));
  }

  ofTenant(caller: Caller): Promise<StreamableFile> {
    return this.stream(caller, 'tenant.exported', caller.tenant.id, this.profiles.within(caller.tenant.id));
  }

  private async stream(
    { tenant, key }: Caller,
    action: AuditAction,
    subject: string,
    profiles: AsyncIterable<Profile> | Profile[],
  ): Promise<StreamableFile> {
    await this.audit.record(tenant.id, action, key.id, subject);
    return new StreamableFile(Readable.from(this.text(profiles)), { type: 'application/x-ndjson' });
  }

  private async *text(profiles: AsyncIterable<Profile> | Profile[]): AsyncGenerator<string> {
    for await (const profile of profiles) {
      const { userId, deviceId } = profile;
      for await (const line of this.linesOf(profile)) yield `${JSON.stringify({ userId, deviceId, ...line })}\n`;
    }
    yield `${JSON.stringify({ type: 'end' } satisfies Line)}\n`;
  }

  private async *linesOf(profile: Profile): AsyncGenerator<Line> {
    yield { type: 'profile', createdAt: isoTime(profile.createdAt) };
    for (const kind of CAPTURE_KINDS) {
      const { model } = await this.standings.of(profile, kind);
      if (model)
        yield {
          type: 'model',
          kind,
          version: model.version,
          trainedAt: isoTime(model.trainedAt),
          validation: model.validation,
        };
      for (const { capturedAt, receivedAt, trust, signal } of await this.captures.all(refOf(profile, kind))) {
        yield {
          type: 'capture',
          kind,
          capturedAt: isoTime(capturedAt),
          receivedAt: isoTime(receivedAt),
          trust,
          ...sensorsOf(signal),
        };
      }
    }
    for await (const record of this.scores.of(profile)) {
      const captures = (unpack(record.captures) as ScoredCapture[]).map(({ signal }) => sensorsOf(signal));
      yield { type: 'score', ...pastScoreOf(record), captures };
    }
  }
}
