import { Packr } from 'msgpackr';
import type { Topic } from '#libs/contracts';
import { NewerFormatError } from '#libs/store';
import type { LogRecord } from './log.js';

/** A reason names fields and rules, never values: it is logged. */
export type Decoded<Message> = { message: Message } | { reason: string };

const MAX_REASON_LENGTH = 300;

const packr = new Packr({
  useRecords: false,
  moreTypes: true,
  variableMapSize: true,
  copyBuffers: true,
  skipValues: [undefined],
});

export function encode<Message>(topic: Topic<Message>, message: Message): LogRecord {
  const { traceparent } = message as { traceparent?: unknown };
  return {
    key: topic.keyOf(message),
    value: packr.pack(message),
    // The format is a header so that a later release is free to change the encoding itself.
    headers: { format: String(topic.format), ...(typeof traceparent === 'string' && { traceparent }) },
  };
}

/** Throws `NewerFormatError` on a later release's message, which is not invalid. */
export function decode<Message>(topic: Topic<Message>, { value, headers }: LogRecord): Decoded<Message> {
  if (!/^\d{1,4}$/.test(headers.format)) return { reason: 'The format header is missing or malformed' };
  if (Number(headers.format) > topic.format) {
    throw new NewerFormatError(
      `A message on ${topic.name} has format ${headers.format}; this release knows up to ${topic.format}`,
    );
  }
  let unpacked: unknown;
  try {
    unpacked = packr.unpack(new Uint8Array(value.buffer, value.byteOffset, value.length));
  } catch {
    // The decoder's own error quotes the data.
    return { reason: 'The payload is not MessagePack' };
  }
  const { success, data, error } = topic.schema.safeParse(unpacked);
  if (success) return { message: data };
  const issues = error.issues.map(({ path, code }) => `${path.join('.') || 'message'}: ${code}`);
  return { reason: `The schema is not met (${issues.join(', ')})`.slice(0, MAX_REASON_LENGTH) };
}
