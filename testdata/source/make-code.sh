#!/bin/sh
# Writes testdata/code: assemblies with their PDBs, by the .NET 11 SDK, and two builds of a few
# methods for each processor, by clang and lld. Run it in testdata/.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf code

# usage: assembly FOLDER NAME DEFINE DEBUG_TYPE BUILT_IN FRAMEWORK
assembly() {
    mkdir -p "$work/$1/$2" "code/$1"
    cp "source/$2.cs" "$work/$1/$2"
    cat >"$work/$1/$2/$2.csproj" <<PROJECT
<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<TargetFramework>$6</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
<DefineConstants>$3</DefineConstants><DebugType>$4</DebugType><PathMap>$work/$1/=$5</PathMap>
</PropertyGroup></Project>
PROJECT
    dotnet build -v quiet -c Release "$work/$1/$2" --disable-build-servers
    find "$work/$1/$2/bin" \( -name '*.dll' -o -name '*.pdb' \) -exec cp {} "code/$1" \;
}
# Tests put these beside the mstats and graphs in shop-base and shop-regex, as the assemblies that
# those were compiled from. Those are output of .NET 10, so these must refer to the same framework.
assembly base Shop BASE portable /src/ net10.0
assembly regex Shop REGEX portable /src/ net10.0
assembly embedded Shop REGEX embedded "C:\\work\\" net10.0

assembly steps-before Steps BEFORE portable /src/ net11.0
assembly steps-after Steps AFTER embedded /src/ net11.0

# usage: arm64 SOURCE DEFINE OUTPUT
arm64() {
    clang --target=arm64-apple-macos11 -D"$2" -x assembler-with-cpp -c "source/$1" -o "$work/arm64.o"
    "$(llvm-config --bindir)/ld64.lld" -arch arm64 -platform_version macos 11 11 -no_adhoc_codesign \
        -e _Shop_Shop_Program__Main "$work/arm64.o" -o "code/$3"
}
for side in before after; do
    clang --target=x86_64-linux -D"$side" -x assembler-with-cpp -c source/x64.s -o "$work/x64.o"
    ld.lld -e Shop_Shop_Program__Main "$work/x64.o" -o "code/x64-$side"
    arm64 arm64.s "$side" "arm64-$side"
done
arm64 branches.s after arm64-branches
