import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWith } from '../support/skip.js';
import { startApiServer } from './support/api-server.js';
import { CHART, EVERYTHING, NAMESPACE, ofKind, render } from './support/chart.js';
import { missing, temporaryFolders } from './support/tools.js';

/** A folder with the CRDs of KEDA and the Prometheus Operator. Without it their objects are left out. */
const CRDS = process.env.MOTIONAUTH_TEST_CRDS;
const folder = temporaryFolders();

describeWith(missing('helm', 'kubectl', 'kube-apiserver', 'etcd'), 'the chart in a restricted namespace', () => {
  let server;
  const kubectl = (line: string, input?: string) => server.client(['kubectl', ...line.split(' ')], input);
  const apply = (items) =>
    kubectl('apply --dry-run=server --warnings-as-errors -f -', items.map((item) => JSON.stringify(item)).join('\n'));
  const accepted = async (objects) => (await apply(objects)).match(/created \(server dry run\)/g).length;

  beforeAll(async () => {
    server = await startApiServer(folder());
    await kubectl(`create namespace ${NAMESPACE}`);
    // `enforce` judges only pods. `warn` judges the templates in Deployments and Jobs.
    for (const mode of ['enforce', 'warn'])
      await kubectl(`label namespace ${NAMESPACE} pod-security.kubernetes.io/${mode}=restricted`);
    if (!CRDS) return;
    await server.client(['kubectl', 'create', '-f', CRDS]);
    await kubectl('wait --for=condition=Established crd --all');
  });
  afterAll(() => server?.close());

  it('is accepted with its defaults', async () => {
    const objects = await render();
    expect(await accepted(objects)).toBe(objects.length);
  });

  it(`is accepted with every option${CRDS ? '' : ', less the custom resources'}, under the longest name`, async () => {
    const all = await render(EVERYTHING, 'r'.repeat(53));
    const objects = all.filter(({ apiVersion }) => CRDS ?? !/keda|coreos/.test(apiVersion));
    expect(await accepted(objects)).toBe(objects.length);
  });

  it('would be refused with a misspelt field, or a pod that could gain privileges', async () => {
    const [misspelt, lax] = ofKind(await render(), 'Deployment');
    misspelt.spec.replica = 2;
    delete lax.spec.template.spec.containers[0].securityContext.allowPrivilegeEscalation;
    await expect(apply([misspelt])).rejects.toThrow('unknown field "spec.replica"');
    await expect(apply([lax])).rejects.toThrow('would violate PodSecurity "restricted');
  });

  it('installs, upgrades and rolls back', async () => {
    const helm = (line: string) => server.client(['helm', ...line.split(' '), '--namespace', NAMESPACE, '--no-hooks']);
    const images = () => kubectl(`get deployments -n ${NAMESPACE} -o jsonpath={..image}`);
    const install = `upgrade --install motionauth ${CHART} --set image.repository=image,settings.KAFKA_BROKERS=kafka:9092`;
    expect(await helm(`${install},image.tag=old`)).toContain('exec deploy/motionauth-ingest -- motionauth keys create');
    await helm(`${install},image.tag=new`);
    expect((await images()).split(' ')).toEqual(Array(5).fill('image:new'));
    await helm('rollback motionauth');
    expect((await images()).split(' ')).toEqual(Array(5).fill('image:old'));
  });
});
