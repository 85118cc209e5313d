import type { Cluster } from './cluster.js';
import { Partner, profile } from './partner.js';
import { until } from './servers.js';

/** A partner that calls any replica, wherever it listens now. */
export class ClusterPartner extends Partner {
  constructor(
    private readonly cluster: Cluster,
    key: string,
  ) {
    super(key, '');
  }

  override as(credential: string) {
    return new ClusterPartner(this.cluster, credential);
  }

  override call(...request: Parameters<Partner['call']>) {
    const { ingest, scoring } = this.cluster.services;
    const replica = Math.floor(Math.random() * ingest.length);
    return new Partner(this.key, ingest[replica].url, scoring[replica].url).call(...request);
  }

  tryUpload(user: string, captures: object[]) {
    return this.call('POST', `${profile(user)}/captures`, { verified: true, captures });
  }

  tryScore(user: string, captures: object[]) {
    return this.call('POST', `${profile(user)}/score`, { captures });
  }

  /** Repeats the upload until it gets its 202, as a partner should. */
  async deliver(user: string, captures: object[]): Promise<void> {
    await until('an upload is accepted', () => this.upload(user, captures), 120_000);
  }
}
