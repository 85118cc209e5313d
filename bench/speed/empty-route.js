// A Nest application with one route that does nothing, as the ceiling for any route given the same body.
import { Controller, Module, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';

class EmptyController {
  answer() {
    return {};
  }
}
Post()(EmptyController.prototype, 'answer', Object.getOwnPropertyDescriptor(EmptyController.prototype, 'answer'));
Controller()(EmptyController);

class EmptyModule {}
Module({ controllers: [EmptyController] })(EmptyModule);

const app = await NestFactory.create(EmptyModule, new FastifyAdapter(), { logger: false });
await app.listen(0, '127.0.0.1');
process.send(await app.getUrl());
