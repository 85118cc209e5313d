import { Module } from '@nestjs/common';
import type { Service } from '#libs/runtime';
import { DenoiseController } from './denoise.controller.js';

@Module({ controllers: [DenoiseController] })
class DenoiseModule {}

export const denoise: Service = { name: 'denoise', modules: [DenoiseModule], hasApi: false, needs: ['log'] };
