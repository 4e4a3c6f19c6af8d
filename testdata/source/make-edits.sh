#!/bin/sh
# Publishes the sources in edits/before and edits/after with Native AOT, and puts beside them the
# files that tell what was edited. Needs the .NET 11 SDK, clang and zstd. Run it in testdata/.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -R source/edits/Generator "$work"
dotnet build "$work/Generator" -v quiet -c Release -o "$work/generator" --disable-build-servers
for side in before after; do
    mkdir "$work/$side"
    cp "edits/$side"/*.cs source/edits/Depot.csproj "$work/$side"
    dotnet publish "$work/$side" -v quiet -r linux-x64 -p:PathMap="$work/$side=/src" \
        --disable-build-servers
    made=$work/$side/obj/Release/net11.0/linux-x64
    cp "$made/Depot.dll" "$made/Depot.pdb" "edits/$side"
    for file in Depot.mstat Depot.scan.dgml.xml; do
        zstd -qf -19 "$made/native/$file" -o "edits/$side/$file.zst"
    done
done
