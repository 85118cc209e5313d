import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { generate } from 'selfsigned';
import { DAY } from '#libs/contracts';

const PRIVATE_ADDRESS = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/;
/** Containers, virtual machines and tunnels, which no phone can reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|u?tun)/i;

export interface Certificate {
  key: string;
  cert: string;
  fingerprint: string;
}

/** The address that was asked for, or this machine's only one on a local network. A public one is never guessed. */
export function chooseAddress(asked: string | true, interfaces = networkInterfaces()): string {
  if (asked !== true) {
    if (isIP(asked) && !/^[0.:]+$/.test(asked)) return asked;
    throw new Error('--https takes one IP address of this machine, such as 192.168.1.20.');
  }
  const candidates = Object.entries(interfaces)
    .flatMap(([name, addresses = []]) => (VIRTUAL_INTERFACE.test(name) ? [] : addresses))
    .map(({ address }) => address)
    .filter((address) => PRIVATE_ADDRESS.test(address));
  if (candidates.length === 1) return candidates[0];
  const found = candidates.length === 0 ? 'no local network' : `several local networks (${candidates.join(', ')})`;
  throw new Error(`This machine is on ${found}. Name the address that your phone can reach: --https ADDRESS`);
}

/** For this run only. It is no authority, so accepting it on a phone opens nothing else. */
export async function selfSign(address: string): Promise<Certificate> {
  const { private: key, cert } = await generate([{ name: 'commonName', value: 'motionauth try' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - DAY),
    notAfterDate: new Date(Date.now() + 7 * DAY),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: address }] },
    ],
  });
  return { key, cert, fingerprint: new X509Certificate(cert).fingerprint256 };
}
