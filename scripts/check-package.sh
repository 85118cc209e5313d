#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from a git URL (so from HEAD), and runs the demo in each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tarball=$work/$(cd "$checkout" && npm pack --silent --pack-destination "$work" | tail -n 1)
for source in "$tarball" "git+file://$checkout"; do
  project=$(mktemp -d -p "$work")
  cd "$project"
  echo '{ "private": true }' >package.json
  npm install --no-audit --no-fund --loglevel=error "$source"
  timeout 60 npx --no-install motionauth demo | tee demo.txt
  grep -q 'curl ' demo.txt
done
