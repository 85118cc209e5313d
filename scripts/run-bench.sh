# Bundles one folder of bench/ and runs it. Called by npm, which puts esbuild on the PATH.
# usage: run-bench.sh FOLDER [ARGUMENT...]
set -eu
# As deep as test/support, whose path to the CLI is relative to the running file.
bundle=.cache/bench/$1.js
esbuild "bench/$1/main.ts" --bundle --platform=node --format=esm --packages=external --log-level=warning --outfile="$bundle"
shift
exec node "$bundle" "$@"
