import { Body, Post } from '@nestjs/common';
import { MAX_CAPTURE_BYTES, MAX_UPLOADED_CAPTURES, uploadReceiptSchema, uploadSchema } from '#libs/contracts';
import type { Upload, UploadReceipt } from '#libs/contracts';
import { Authenticated, Endpoint, ProfileController, type ProfileCaller } from '#libs/runtime';
import { UploadService } from './upload.service.js';

@ProfileController('Enrolment')
export class CapturesController {
  constructor(private readonly uploads: UploadService) {}

  @Post('captures')
  @Endpoint({
    summary: 'Upload captures to learn from',
    scope: 'captures',
    tokens: true,
    maxBodyBytes: MAX_UPLOADED_CAPTURES * MAX_CAPTURE_BYTES,
    status: 202,
    response: uploadReceiptSchema,
  })
  upload(
    @Authenticated() caller: ProfileCaller,
    @Body({ schema: uploadSchema }) upload: Upload,
  ): Promise<UploadReceipt> {
    return this.uploads.accept(caller, upload);
  }
}
