#!/bin/sh
# Writes references/: an untrimmed app with one library, and a stand-in for a native one; and
# references-mono/: that app before one edit, and stand-ins for Mono's code. Needs the .NET 11 SDK.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in Pens Sketch; do
    mkdir "$work/$name"
    cp "$here/$name.cs" "$work/$name"
done
resources=
for name in nib.svg Pens.Captions.resources loose.txt ILLink.Descriptors.xml; do
    printf '%0100d' 0 >"$work/Pens/$name"
    resources="$resources<EmbeddedResource Include=\"$name\" LogicalName=\"$name\" Type=\"Non-Resx\" WithCulture=\"false\"/>"
done
cat >"$work/Pens/ILLink.Descriptors.xml" <<'DESCRIPTOR'
<linker>
  <assembly fullname="Pens">
    <type fullname="Pens.Refill">
      <method signature="System.Int32 Called()" />
      <method name="Uncalled" feature="Pens.Refills" featurevalue="true" />
    </type>
  </assembly>
</linker>
DESCRIPTOR
common="<TargetFramework>net11.0</TargetFramework><PathMap>$work=/src</PathMap><DebugType>none</DebugType>"
echo "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>$common</PropertyGroup><ItemGroup>$resources</ItemGroup></Project>" >"$work/Pens/Pens.csproj"
echo "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>$common<OutputType>Exe</OutputType><UseAppHost>false</UseAppHost></PropertyGroup>
<ItemGroup><ProjectReference Include=\"../Pens/Pens.csproj\"/></ItemGroup></Project>" >"$work/Sketch/Sketch.csproj"
cd "$here/.."
mkdir -p references references-mono/before references-mono/after
dotnet build "$work/Sketch" -c Release -o "$work/out" --disable-build-servers
cp "$work/out/Pens.dll" "$work/out/Sketch.dll" references
dotnet build "$work/Sketch" -c Release -o "$work/out" --disable-build-servers -p:DefineConstants=BEFORE
cp "$work/out/Sketch.dll" references-mono/before
printf '%01000d' 0 >references/libplotter.so
python3 source/make-mono-wasm.py
