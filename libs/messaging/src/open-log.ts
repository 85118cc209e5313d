import { EmbeddedLog } from './embedded/embedded-log.js';
import type { KafkaOptions } from './kafka/options.js';
import type { Log } from './log.js';

export type LogOptions = { driver: 'embedded'; directory: string } | ({ driver: 'kafka' } & KafkaOptions);

/** Does not wait for a broker. KafkaJS is loaded only where it is used. */
export async function openLog(options: LogOptions): Promise<Log> {
  if (options.driver === 'embedded') return new EmbeddedLog(options.directory);
  const { KafkaLog } = await import('./kafka/kafka-log.js');
  return new KafkaLog(options);
}
