#!/usr/bin/env bash
# Runs the partner trial on real recordings against a fresh `motionauth serve`.
# usage: partner-trial.sh SHARED_DIRECTORY DATA_SET RECIPE MAX_EER
set -euo pipefail
shared=$1 data_set=$2 recipe=$3 limit=$4
motionauth="$(dirname "$0")/../bin/motionauth.js"

work=$(mktemp -d)
touch "$work/log"
key=$(node "$motionauth" keys create --tenant trial --sandbox --recipe "$recipe" --data "$work")
node "$motionauth" serve --port 0 --data "$work" >"$work/log" 2>&1 &
server=$!
trap 'kill $server; wait $server; rm -rf "$work"' EXIT

until url=$(grep -oE -m1 'serving http://[0-9.:]+' "$work/log"); do
  kill -0 $server || { cat "$work/log"; exit 1; }
  sleep 0.2
done
printf '%s, %s: ' "$data_set" "$recipe"
node "$shared/tools/partner-trial.mjs" "$shared/data/$data_set" "$key" "${url#serving }" "${url#serving }" "$limit"
