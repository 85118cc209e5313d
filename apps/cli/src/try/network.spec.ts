import { expect, it } from 'vitest';
import { chooseAddress } from './network.js';

const on = (interfaces) =>
  Object.fromEntries(Object.entries(interfaces).map(([name, address]) => [name, [{ address }]]));

it('finds the local network among loopback, public and virtual ones', () => {
  const interfaces = on({ lo: '127.0.0.1', eth0: '203.0.113.9', docker0: '172.17.0.1', wlan0: '192.168.1.20' });
  expect(chooseAddress(true, interfaces)).toBe('192.168.1.20');
});

it('asks rather than guesses', () => {
  expect(() => chooseAddress(true, on({ eth0: '203.0.113.9' }))).toThrow('no local network');
  expect(() => chooseAddress(true, on({ eth0: '10.0.0.2', wlan0: '192.168.1.20' }))).toThrow('10.0.0.2, 192.168.1.20');
});

it.each(['0.0.0.0', '::', 'my-laptop'])('refuses %s, which no link or certificate could name', (address) => {
  expect(() => chooseAddress(address, {})).toThrow('one IP address');
});
