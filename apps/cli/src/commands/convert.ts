import { Argument, type Command } from 'commander';
import type { PublicSetName } from '#libs/recordings';

const SETS: PublicSetName[] = ['motionsense', 'hapt', 'geotec'];

export function register(program: Command): void {
  program
    .command('convert')
    .description('lay out a public data set for "evaluate"')
    .addArgument(new Argument('<set>', 'which data set it is').choices(SETS))
    .argument('<download>', 'its zip, or the folder it was unpacked to')
    .argument('<folder>', 'a new folder to write to')
    .action(async (set: PublicSetName, download: string, folder: string) => {
      const [{ convertPublicSet }, { withProgress }] = await Promise.all([
        import('#libs/recordings'),
        import('../progress.js'),
      ]);
      const { people, recordings } = await withProgress((onProgress) =>
        convertPublicSet(set, download, folder, (done, total) => onProgress('Converting', done, total)),
      );
      console.log(`Wrote ${recordings} recordings of ${people} people to ${folder}.`);
    });
}
