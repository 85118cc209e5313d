import { applyDecorators, Controller, HttpCode } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiOperation, ApiParam, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { problemSchema, type Scope } from '#libs/contracts';

export interface Access {
  scope: Scope;
  /** Lets in a phone's token that has this route's scope. */
  tokens?: true;
  maxBodyBytes?: number;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
}

interface EndpointOptions extends Access {
  summary: string;
  status?: number;
  response?: z.ZodType;
}

/** A route's access rule and its documentation, stated once. */
export function Endpoint({ summary, status = 200, response, ...access }: EndpointOptions): MethodDecorator {
  const description = `Needs a key${access.tokens ? ' or a token' : ''} with the scope \`${access.scope}\`.`;
  return applyDecorators(
    RouteConfig({ access }),
    HttpCode(status),
    ApiBearerAuth(),
    ApiOperation({ summary, description }),
    ApiResponse({ status, description: 'Success.', standardSchema: response }),
    ApiResponse({ status: 'default', description: 'A problem document.', standardSchema: problemSchema }),
  );
}

const idParameter = (name: string): ClassDecorator =>
  ApiParam({ name, type: String, description: 'Any text, percent-encoded.' });

export const TenantController = (tag: string): ClassDecorator => applyDecorators(Controller('v1'), ApiTags(tag));

export const UserController = (tag: string): ClassDecorator =>
  applyDecorators(Controller('v1/users/:userId'), ApiTags(tag), idParameter('userId'));

export const ProfileController = (tag: string): ClassDecorator =>
  applyDecorators(
    Controller('v1/users/:userId/devices/:deviceId'),
    ApiTags(tag),
    idParameter('userId'),
    idParameter('deviceId'),
  );
