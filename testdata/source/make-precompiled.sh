#!/bin/sh
# Writes testdata/precompiled: il/Odd.dll as ReadyToRun, with the sizes of its methods from the
# compiler's map. Needs the .NET 11 SDK, on linux-x64. Run it in testdata/.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Restoring a ReadyToRun project fetches the compiler and the framework.
cat >"$work/Tools.csproj" <<PROJECT
<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<TargetFramework>net11.0</TargetFramework><RuntimeIdentifier>linux-x64</RuntimeIdentifier>
<PublishReadyToRun>true</PublishReadyToRun><SelfContained>true</SelfContained>
</PropertyGroup></Project>
PROJECT
dotnet restore "$work/Tools.csproj" -v quiet --packages "$work/packages" --disable-build-servers
crossgen=$(echo "$work"/packages/microsoft.netcore.app.crossgen2.linux-x64/*/tools/crossgen2)
framework=$(echo "$work"/packages/microsoft.netcore.app.runtime.linux-x64/*/runtimes/linux-x64/lib/net11.0)

compile() {
    name=$1 output=$2 && shift 2
    mkdir -p "$work/$name" "precompiled/$name"
    "$crossgen" il/Odd.dll -r "$framework/*.dll" -o "$work/$name/$output" -O --map "$@"
    cp "$work/$name"/*.dll "precompiled/$name"
    awk '/\(MethodWithGCInfo\)/ { print $3, $(NF - 1) }' "$work/$name"/*.map >"precompiled/$name.sizes"
}
compile x64 Odd.dll --targetos linux --targetarch x64
compile arm64 Odd.dll --targetos osx --targetarch arm64
compile composite Odd.r2r.dll --targetos linux --targetarch x64 --composite
