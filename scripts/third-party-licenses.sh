#!/bin/sh
# Writes to $1 the licences of the modules that are linked in for $GOOS and $GOARCH.
# Most of them must travel with a binary.
set -eu
export LC_ALL=C

modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/rollcast)
echo "$modules" | sort -u | while read -r module folder; do
  if ! names=$(ls "$folder" | grep -iE '^(licen[cs]e|notice|copying)([-.][[:alnum:]_]+)?$'); then
    echo "$module has no licence file" >&2
    exit 1
  fi
  for name in $names; do
    printf '== %s: %s\n\n' "$module" "$name"
    cat "$folder/$name"
    echo
  done
done >"$1"
