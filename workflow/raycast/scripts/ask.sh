#!/bin/bash

# @raycast.schemaVersion 1
# @raycast.title Ask Session
# @raycast.description Send one follow-up to the best match and show the reply.
# @raycast.mode fullOutput
# @raycast.packageName ccjump
# @raycast.icon ../extension/assets/icon.png
# @raycast.argument1 { "type": "text", "placeholder": "which session" }
# @raycast.argument2 { "type": "text", "placeholder": "follow-up" }

. "$(dirname "$0")/common.sh"

pick "$1"
ccjump ask -- "$id" "$2"
