import { Module } from '@nestjs/common';
import { LagMonitor, type Service } from '#libs/runtime';
import { CapturesController } from './captures/captures.controller.js';
import { UploadService } from './captures/upload.service.js';
import { FeedbackController } from './feedback/feedback.controller.js';
import { FeedbackService } from './feedback/feedback.service.js';
import { ErasureService } from './privacy/erasure.service.js';
import { ExportService } from './privacy/export.service.js';
import {
  DevicePrivacyController,
  TenantPrivacyController,
  UserPrivacyController,
} from './privacy/privacy.controller.js';
import { ProfileMetricsService } from './profiles/profile-metrics.service.js';
import { DevicesController, ProfilesController } from './profiles/profiles.controller.js';
import { StatusService } from './profiles/status.service.js';
import { UnlearningService } from './profiles/unlearning.service.js';
import { TokensController } from './tokens/tokens.controller.js';
import { TokensService } from './tokens/tokens.service.js';

@Module({
  controllers: [
    CapturesController,
    ProfilesController,
    DevicesController,
    FeedbackController,
    TokensController,
    DevicePrivacyController,
    UserPrivacyController,
    TenantPrivacyController,
  ],
  providers: [
    UploadService,
    StatusService,
    ProfileMetricsService,
    UnlearningService,
    FeedbackService,
    TokensService,
    ErasureService,
    ExportService,
    LagMonitor,
  ],
})
class IngestModule {}

export const ingest: Service = { name: 'ingest', modules: [IngestModule], hasApi: true, needs: ['log', 'store'] };
