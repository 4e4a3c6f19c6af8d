#!/bin/sh
# Writes references/: an untrimmed app with one library, and a stand-in for a native one. Needs the .NET SDK.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in Pens Sketch; do
    mkdir "$work/$name"
    cp "$here/$name.cs" "$work/$name"
done
common="<TargetFramework>net10.0</TargetFramework><PathMap>$work=/src</PathMap><DebugType>none</DebugType>"
echo "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>$common</PropertyGroup></Project>" >"$work/Pens/Pens.csproj"
echo "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>$common<OutputType>Exe</OutputType><UseAppHost>false</UseAppHost></PropertyGroup>
<ItemGroup><ProjectReference Include=\"../Pens/Pens.csproj\"/></ItemGroup></Project>" >"$work/Sketch/Sketch.csproj"
dotnet build "$work/Sketch" -c Release -o "$work/out" --disable-build-servers
mkdir -p "$here/../references"
cp "$work/out/Pens.dll" "$work/out/Sketch.dll" "$here/../references"
printf '%01000d' 0 >"$here/../references/libplotter.so"
