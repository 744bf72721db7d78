#!/bin/sh
# Remakes the workbench's copy of CodeMirror, and the file of its licences. It needs npm.
# package.json pins every package, the indirect ones too, so each run gives the same bundle.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$here/package.json" "$here/entry.js" "$work"
cd "$work"
npm install --ignore-scripts --no-audit --no-fund --silent
node_modules/.bin/esbuild entry.js --bundle --minify --global-name=CodeMirror --log-level=warning \
    --banner:js='/* CodeMirror 6, MIT licence: see LICENSES/CodeMirror.txt. Made by tools/codemirror/bundle.sh. */' \
    --outfile="$root/cascade/workbench/rules/static/codemirror.min.js"
for package in $(node -p 'Object.keys(require("./package.json").dependencies).join(" ")'); do
    if [ "$package" != esbuild ]; then
        printf '==== %s ====\n\n%s\n\n' "$package" "$(cat "node_modules/$package"/LICENSE*)"
    fi
done > "$root/LICENSES/CodeMirror.txt"
