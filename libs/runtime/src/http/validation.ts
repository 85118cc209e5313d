import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';
import { Problem, type ProblemCode } from '#libs/contracts';

/** A message may quote the caller's own field names, which can be of any length. */
const MAX_DETAIL_LENGTH = 400;

const missingFields: z.core.$ZodErrorMap = ({ input }) => (input === undefined ? 'is required' : undefined);

/** Parses the value, or throws the problem that names its first fault. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, name?: string): T {
  const { success, data } = schema.safeParse(value);
  if (success) return data;
  // Parsed again for the message only: an error map would slow down every valid request.
  const [issue] = schema.safeParse(value, { error: missingFields }).error?.issues ?? [];
  const field = z.core.toDotPath(name === undefined ? issue.path : [name, ...issue.path]) || 'body';
  const code = (issue.code === 'custom' && (issue.params?.problem as ProblemCode | undefined)) || 'invalid-field';
  throw new Problem(code, `${field}: ${issue.message}`.slice(0, MAX_DETAIL_LENGTH), { field });
}

/** Applies the schemas given to `@Body`, `@Query` and `@Param`, which are also what OpenAPI is generated from. */
export const validationPipe: PipeTransform = {
  transform: (value: unknown, { schema, data }: ArgumentMetadata) =>
    schema ? validate(schema as z.ZodType, value, data) : value,
};
