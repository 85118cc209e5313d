import { z } from 'zod';

export const MAX_ID_LENGTH = 256;

/** Ids are arbitrary text. Only keyed hashes of them are used in keys, messages and logs. */
export const idSchema = z
  .string()
  .min(1, 'must not be empty')
  .max(MAX_ID_LENGTH, `must have at most ${MAX_ID_LENGTH} characters`);

export const timeSchema = z.iso.datetime({
  offset: true,
  error: 'must be an ISO 8601 time with a zone, such as 2027-01-02T10:00:00Z',
});

/** Checks the length before the items, so that a huge array is refused without being walked. */
export function boundedArray<Item extends z.ZodType>(item: Item, most: number): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value, context) => {
    if (Array.isArray(value) && value.length > most)
      context.addIssue(`has ${value.length} items; the limit is ${most}`);
    return value;
  }, z.array(item).min(1, 'must not be empty').max(most));
}
