import { fileURLToPath } from 'node:url';

/** One simulated capture, shipped with the package. */
const EXAMPLE = fileURLToPath(new URL('../../../../../examples/upload.json', import.meta.url));

const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

export function nextSteps(): string {
  return `  npx motionauth serve        # then, in another terminal in the same folder:

  KEY=$(npx motionauth keys create --tenant my-trial --sandbox)
  curl http://127.0.0.1:8080/v1/users/me/devices/phone/captures \\
    -H "Authorization: Bearer $KEY" -H 'Content-Type: application/json' \\
    --data-binary ${quoted(`@${EXAMPLE}`)}

  The API reference is at http://127.0.0.1:8080/docs.`;
}
