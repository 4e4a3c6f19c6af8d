#!/bin/sh
# Writes the binaries of bundles/: satellites for references/, two stand-ins for the core library,
# by which an app counts as trimmed or not, stand-ins for libraries that advice knows by name, and a
# library with DWARF. Needs Linux and the .NET 11 SDK.
set -eu
out=$(cd "$(dirname "$0")/.." && pwd)/bundles
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
build() {
    echo "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><TargetFramework>net11.0</TargetFramework>
<DebugType>none</DebugType></PropertyGroup><ItemGroup>${2:-}</ItemGroup></Project>" >"$work/$1/$1.csproj"
    dotnet build "$work/$1" -c Release -o "$work/out" --disable-build-servers
}
core=System.Private.CoreLib
mkdir -p "$work/Pens" "$work/Sketch" "$work/$core" "$out/trimmed" "$out/untrimmed"
for name in Pens/Words.de Pens/Words.fr Sketch/Words.de; do
    echo "<root><data name=\"word\"><value>$name</value></data></root>" >"$work/$name.resx"
done
build Pens
build Sketch
cp -r "$work/out/de" "$work/out/fr" "$out"
build $core
cp "$work/out/$core.dll" "$out/trimmed"
echo '<linker />' >"$work/$core/list.xml"
build $core '<EmbeddedResource Include="list.xml" LogicalName="ILLink.Substitutions.xml" />'
cp "$work/out/$core.dll" "$out/untrimmed"

# Host.dll refers to the first two of these, whose names alone matter.
for name in PresentationFramework Microsoft.Extensions.DependencyModel Swashbuckle.AspNetCore.SwaggerGen Host; do
    mkdir -p "$work/$name" "$out/named"
    echo "public class $(echo $name | tr -d .) {}" >"$work/$name/Class.cs"
    [ $name != Host ] || echo 'class Uses { public PresentationFramework a = new();
public MicrosoftExtensionsDependencyModel b = new(); }' >>"$work/Host/Class.cs"
    build $name "$([ $name != Host ] || echo '<ProjectReference Include="../Pres*/*.csproj;../Micro*/*.csproj" />')"
    cp "$work/out/$name.dll" "$out/named"
done
cd "$work"
echo 'struct ink { int red, green, blue; }; int mix(struct ink *ink) { return ink->red + ink->blue; }' >ink.c
cc -g -shared -nostdlib -fdebug-prefix-map="$work=/src" -Wl,-z,noseparate-code,-z,norelro ink.c -o "$out/libink.so"
