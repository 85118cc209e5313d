import { Injectable } from '@nestjs/common';
import { isoTime, type DeviceList, type Status } from '#libs/contracts';
import type { CaptureKind } from '#libs/signal';
import { capturesNeeded, isFull, isLocked, Profiles, Standings, type Enrolment } from '#libs/store';

/** Captures a day: enough to enrol in a day or two, then to grow, then only to follow slow change. */
function dailyBudget(enrolment: Enrolment): number {
  if (capturesNeeded(enrolment) > 0) return 100;
  return isFull(enrolment) ? 5 : 30;
}

@Injectable()
export class StatusService {
  constructor(
    private readonly profiles: Profiles,
    private readonly standings: Standings,
  ) {}

  async of(key: string, kind: CaptureKind): Promise<Status> {
    const profile = await this.profiles.require(key);
    const standing = await this.standings.of(profile, kind);
    const { enrolment, model } = standing;
    return {
      state: model ? 'ready' : 'enrolling',
      waitingFor: model ? null : standing.waitingFor,
      training: standing.trainingPending ? 'pending' : 'idle',
      modelVersion: model?.version ?? null,
      locked: isLocked(profile),
      captures: {
        usable: enrolment.usable,
        discarded: Object.values(enrolment.discardedAs).reduce((sum, count) => sum + count, 0),
        discardedAs: enrolment.discardedAs,
        needed: capturesNeeded(enrolment),
        verified: enrolment.verified,
        setAside: enrolment.setAside,
        dailyBudget: dailyBudget(enrolment),
      },
    };
  }

  async devicesOf(userKey: string): Promise<DeviceList> {
    const devices = [];
    for await (const profile of this.profiles.within(userKey)) {
      devices.push({ deviceId: profile.deviceId, createdAt: isoTime(profile.createdAt), locked: isLocked(profile) });
    }
    return { devices: devices.sort((a, b) => a.createdAt.localeCompare(b.createdAt)) };
  }
}
