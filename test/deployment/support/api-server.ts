import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { end, freePort, owned, until } from '../../support/servers.js';
import { run } from './tools.js';

/** A real kube-apiserver and its etcd on loopback, with no nodes and no controllers. */
export async function startApiServer(folder: string) {
  const [port, etcd, peer, token] = [await freePort(), await freePort(), await freePort(), randomUUID()];
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority': 'apiserver.crt' };
  const kubeconfig = {
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user: { token } }],
  };
  writeFileSync(join(folder, 'key.pem'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  writeFileSync(join(folder, 'tokens.csv'), `${token},test,test,system:masters\n`);
  writeFileSync(join(folder, 'kubeconfig'), JSON.stringify(kubeconfig), { mode: 0o600 });

  const start = (program: string, flags: string) =>
    owned(spawn(program, flags.split(/\s+/), { cwd: folder, stdio: 'ignore' }));
  const servers = [
    start(
      'etcd',
      `--listen-client-urls=http://127.0.0.1:${etcd} --advertise-client-urls=http://127.0.0.1:${etcd}
       --listen-peer-urls=http://127.0.0.1:${peer}`,
    ),
    start(
      'kube-apiserver',
      `--etcd-servers=http://127.0.0.1:${etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1
       --secure-port=${port} --cert-dir=. --token-auth-file=tokens.csv --authorization-mode=RBAC
       --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24 --service-account-issuer=https://test
       --service-account-key-file=key.pem --service-account-signing-key-file=key.pem`,
    ),
  ];

  // Nothing of the user's own configuration is read, so no other cluster can be reached.
  const env = { PATH: process.env.PATH, HOME: folder, KUBECONFIG: join(folder, 'kubeconfig') };
  const client = (command: string[], input?: string) => run(command, { env, input });
  await until('the API server is ready', () => client(['kubectl', 'get', '--raw', '/readyz']));
  return { client, close: () => Promise.all(servers.map((server) => end(server))) };
}
