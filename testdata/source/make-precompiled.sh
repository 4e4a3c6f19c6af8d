#!/bin/sh
# Writes testdata/precompiled: il/Odd.dll as ReadyToRun, with the sizes of its methods from the
# compiler's map. Run it in testdata/.
# usage: make-precompiled.sh CROSSGEN2 FRAMEWORK_FOLDER
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
compile() {
    name=$1 output=$2 && shift 2
    mkdir -p "$work/$name" "precompiled/$name"
    "$crossgen" il/Odd.dll -r "$framework/*.dll" -o "$work/$name/$output" -O --map "$@"
    cp "$work/$name"/*.dll "precompiled/$name"
    awk '/\(MethodWithGCInfo\)/ { print $3, $(NF - 1) }' "$work/$name"/*.map >"precompiled/$name.sizes"
}
crossgen=$1 framework=$2
compile x64 Odd.dll --targetos linux --targetarch x64
compile arm64 Odd.dll --targetos osx --targetarch arm64
compile composite Odd.r2r.dll --targetos linux --targetarch x64 --composite
