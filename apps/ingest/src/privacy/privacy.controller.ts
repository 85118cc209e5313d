import { Delete, Get, Query, type StreamableFile } from '@nestjs/common';
import { z } from 'zod';
import { auditCursorSchema, auditPageSchema, type AuditPage } from '#libs/contracts';
import { Authenticated, Endpoint, ProfileController, TenantController, UserController } from '#libs/runtime';
import type { Caller, ProfileCaller, UserCaller } from '#libs/runtime';
import { AuditLog } from '#libs/store';
import { ErasureService } from './erasure.service.js';
import { ExportService } from './export.service.js';

@ProfileController('Privacy')
export class DevicePrivacyController {
  constructor(
    private readonly exports: ExportService,
    private readonly erasure: ErasureService,
  ) {}

  @Get('export')
  @Endpoint({ summary: 'Export a device, as JSON lines', scope: 'export' })
  export(@Authenticated() caller: ProfileCaller): Promise<StreamableFile> {
    return this.exports.ofDevice(caller);
  }

  @Delete()
  @Endpoint({ summary: 'Erase a device', scope: 'erase', status: 204 })
  erase(@Authenticated() caller: ProfileCaller): Promise<void> {
    return this.erasure.eraseDevice(caller);
  }
}

@UserController('Privacy')
export class UserPrivacyController {
  constructor(
    private readonly exports: ExportService,
    private readonly erasure: ErasureService,
  ) {}

  @Get('export')
  @Endpoint({ summary: 'Export a user, as JSON lines', scope: 'export' })
  export(@Authenticated() caller: UserCaller): Promise<StreamableFile> {
    return this.exports.ofUser(caller);
  }

  @Delete()
  @Endpoint({ summary: 'Erase a user and all their devices', scope: 'erase', status: 204 })
  erase(@Authenticated() caller: UserCaller): Promise<void> {
    return this.erasure.eraseUser(caller);
  }
}

const confirmationSchema = z.string().describe("The tenant's name.");

@TenantController('Privacy')
export class TenantPrivacyController {
  constructor(
    private readonly exports: ExportService,
    private readonly erasure: ErasureService,
    private readonly auditLog: AuditLog,
  ) {}

  @Get('tenant/export')
  @Endpoint({ summary: 'Export the tenant, as JSON lines', scope: 'export' })
  export(@Authenticated() caller: Caller): Promise<StreamableFile> {
    return this.exports.ofTenant(caller);
  }

  @Delete('tenant')
  @Endpoint({ summary: 'Erase the tenant, its keys included', scope: 'erase', status: 202 })
  erase(
    @Authenticated() caller: Caller,
    @Query('confirm', { schema: confirmationSchema }) confirm: string,
  ): Promise<void> {
    return this.erasure.eraseTenant(caller, confirm);
  }

  @Get('tenant/audit')
  @Endpoint({
    summary: 'Read the audit log, oldest first, 1,000 entries a page',
    scope: 'audit',
    response: auditPageSchema,
  })
  async audit(
    @Authenticated() { tenant }: Caller,
    @Query('after', { schema: auditCursorSchema.optional() }) after?: string,
  ): Promise<AuditPage> {
    return { entries: await this.auditLog.page(tenant.id, after) };
  }
}
