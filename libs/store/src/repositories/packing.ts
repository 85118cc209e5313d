import { Packr } from 'msgpackr';

const packr = new Packr({ moreTypes: true, useRecords: false });

/** MessagePack that keeps typed arrays: the stored form of signals and models. */
export function pack(value: unknown): Uint8Array {
  // Copied, because the encoder's result is a view that would keep its whole buffer alive.
  return new Uint8Array(packr.pack(value));
}

export function unpack(bytes: Uint8Array): unknown {
  return packr.unpack(bytes);
}
