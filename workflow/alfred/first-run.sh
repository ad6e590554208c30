# macOS blocks a downloaded binary that is not notarised, but not a script. The Script Filters source this file
# while it exists: it lifts the quarantine and deletes itself, and importing the workflow again brings it back.
/usr/bin/xattr -d com.apple.quarantine ccjump 2>/dev/null
chmod +x ccjump && rm -f first-run.sh
