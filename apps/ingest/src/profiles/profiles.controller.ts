import { Body, Get, Post, Query } from '@nestjs/common';
import { deviceListSchema, forgetSchema, kindSchema, profileMetricsSchema, statusSchema } from '#libs/contracts';
import type { DeviceList, Forget, ProfileMetrics, Status } from '#libs/contracts';
import { Authenticated, Endpoint, ProfileController, UserController } from '#libs/runtime';
import type { ProfileCaller, UserCaller } from '#libs/runtime';
import type { CaptureKind } from '#libs/signal';
import { ProfileMetricsService } from './profile-metrics.service.js';
import { StatusService } from './status.service.js';
import { UnlearningService } from './unlearning.service.js';

@ProfileController('Profiles')
export class ProfilesController {
  constructor(
    private readonly statuses: StatusService,
    private readonly profileMetrics: ProfileMetricsService,
    private readonly unlearning: UnlearningService,
  ) {}

  @Get()
  @Endpoint({ summary: 'See how far enrolment has come', scope: 'captures', tokens: true, response: statusSchema })
  status(
    @Authenticated() { path }: ProfileCaller,
    @Query('kind', { schema: kindSchema }) kind: CaptureKind,
  ): Promise<Status> {
    return this.statuses.of(path.key, kind);
  }

  @Get('metrics')
  @Endpoint({
    summary: "Read the model's quality and recent scores",
    scope: 'profiles',
    response: profileMetricsSchema,
  })
  metrics(
    @Authenticated() { path }: ProfileCaller,
    @Query('kind', { schema: kindSchema }) kind: CaptureKind,
  ): Promise<ProfileMetrics> {
    return this.profileMetrics.of(path.key, kind);
  }

  @Post('reset')
  @Endpoint({ summary: 'Drop all that was learnt, and enrol anew', scope: 'profiles', status: 204 })
  reset(@Authenticated() caller: ProfileCaller): Promise<void> {
    return this.unlearning.reset(caller);
  }

  @Post('forget')
  @Endpoint({ summary: 'Drop what was learnt since a time', scope: 'profiles', status: 204 })
  forget(@Authenticated() caller: ProfileCaller, @Body({ schema: forgetSchema }) { since }: Forget): Promise<void> {
    return this.unlearning.forgetSince(caller, Date.parse(since));
  }
}

@UserController('Profiles')
export class DevicesController {
  constructor(private readonly statuses: StatusService) {}

  @Get('devices')
  @Endpoint({ summary: "List a user's devices", scope: 'profiles', response: deviceListSchema })
  devices(@Authenticated() { userKey }: UserCaller): Promise<DeviceList> {
    return this.statuses.devicesOf(userKey);
  }
}
