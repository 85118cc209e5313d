const LONE_SURROGATE = /[\ud800-\udfff]/u;

/** URL parsers resolve "." and "..", even percent-encoded, so a call with such an id would reach another resource. */
export function segment(name: string, id: string): string {
  if (typeof id !== 'string') throw new TypeError(`${name} must be a string.`);
  if (['', '.', '..'].includes(id)) {
    throw new RangeError(`${name} cannot be "${id}", which no URL can carry. Give all your ids a prefix.`);
  }
  if (LONE_SURROGATE.test(id)) throw new RangeError(`${name} holds half of a surrogate pair, which no URL can carry.`);
  return encodeURIComponent(id);
}

export function userPath(userId: string): string {
  return `/v1/users/${segment('userId', userId)}`;
}

export function profilePath(userId: string, deviceId: string): string {
  return `${userPath(userId)}/devices/${segment('deviceId', deviceId)}`;
}
