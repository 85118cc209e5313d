import type { Command } from 'commander';

const SERVICES = ['ingest', 'denoise', 'label-refactoring', 'training', 'scoring'];

export function register(program: Command): void {
  for (const service of SERVICES) {
    program
      .command(service)
      .description(`run the ${service} service, on Kafka and MongoDB`)
      .action(async () => {
        await import(`#apps/${service}/main`);
      });
  }
}
