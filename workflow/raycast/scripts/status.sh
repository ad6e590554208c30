#!/bin/bash

# @raycast.schemaVersion 1
# @raycast.title Session Status
# @raycast.description Count the sessions that are waiting and working.
# @raycast.mode inline
# @raycast.packageName ccjump
# @raycast.icon ../extension/assets/icon.png
# @raycast.refreshTime 10s

. "$(dirname "$0")/common.sh"

# Raycast shows the first line, so the count must not be printed after a failure.
rows=$(ccjump list --tsv --no-wait --limit 0 -- is:live)
awk -F '\t' '{ count[$2]++ } END { printf "%d waiting · %d working\n", count["waiting"], count["working"] }' <<<"$rows"
