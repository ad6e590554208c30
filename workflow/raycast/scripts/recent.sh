#!/bin/bash

# @raycast.schemaVersion 1
# @raycast.title Recent Sessions
# @raycast.description List recent sessions, or those that match.
# @raycast.mode fullOutput
# @raycast.packageName ccjump
# @raycast.icon ../extension/assets/icon.png
# @raycast.argument1 { "type": "text", "placeholder": "words you remember", "optional": true }

. "$(dirname "$0")/common.sh"

ccjump list --limit 20 -- "${1:-}"
