/** A file that cannot be read as it is. The message names the file, the line if there is one, and the cause. */
export class RecordingError extends Error {
  override name = 'RecordingError';

  constructor(file: string, cause: string, line?: number) {
    super(`${file}${line === undefined ? '' : `, line ${line}`}: ${cause}`);
  }
}
