#!/bin/sh
# Writes testdata/code: assemblies with their PDBs, by the .NET SDK, and two builds of a few
# methods for each processor, by clang and lld. Run it in testdata/.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf code

# usage: assembly FOLDER NAME DEFINE DEBUG_TYPE BUILT_IN
assembly() {
    mkdir -p "$work/$1/$2" "code/$1"
    cp "source/$2.cs" "$work/$1/$2"
    cat >"$work/$1/$2/$2.csproj" <<PROJECT
<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
<DefineConstants>$3</DefineConstants><DebugType>$4</DebugType><PathMap>$work/$1/=$5</PathMap>
</PropertyGroup></Project>
PROJECT
    dotnet build -v quiet -c Release "$work/$1/$2"
    find "$work/$1/$2/bin" \( -name '*.dll' -o -name '*.pdb' \) -exec cp {} "code/$1" \;
}
assembly base Shop BASE portable /src/
assembly regex Shop REGEX portable /src/
assembly embedded Shop REGEX embedded "C:\\work\\"
assembly steps-before Steps BEFORE portable /src/
assembly steps-after Steps AFTER embedded /src/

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
