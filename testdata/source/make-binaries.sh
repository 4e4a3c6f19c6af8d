#!/bin/sh
# Writes testdata/native with clang, lld and LLVM's tools. Run it in testdata/.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tool() { "$(llvm-config --bindir)/$@"; }
compile() { out=$1 && shift && clang -x c -O1 -fdebug-prefix-map="$PWD"=. -c source/native.c.in -o "$out" "$@"; }
rm -rf native
mkdir -p native/elf native/ios/Shop.app native/other

compile "$work/app.o" --target=x86_64-linux -DSECTIONS -fasynchronous-unwind-tables
ld.lld -e main --build-id --eh-frame-hdr "$work/app.o" -o "$work/App"
tool llvm-objcopy --only-keep-debug "$work/App" native/elf/App.dbg
tool llvm-strip "$work/App" -o native/elf/App
compile native/other/app.o --target=aarch64-linux
tool llvm-ar rcD native/other/libapp.a native/other/app.o "$work/app.o"

link_for_ios() {
    compile "$work/$1.o" --target="$1-apple-ios14" -DMONO "$2"
    tool ld64.lld -arch "$1" -platform_version ios 14 14 "$work/$1.o" -o "$work/$1"
}
link_for_ios arm64 -g
tool dsymutil "$work/arm64" -o "$work/arm64.dSYM"
mkdir -p native/ios/Shop.app.dSYM/Contents/Resources/DWARF
cp "$work/arm64.dSYM/Contents/Resources/DWARF/arm64" native/ios/Shop.app.dSYM/Contents/Resources/DWARF/Shop
tool llvm-strip "$work/arm64" -o native/ios/Shop.app/Shop
cp trimmed-regex/Shop.dll native/ios/Shop.app
link_for_ios arm64 -g0
link_for_ios x86_64 -g0
tool llvm-lipo -create "$work/arm64" "$work/x86_64" -output native/other/universal
compile native/other/macho.o --target=arm64-apple-macos11

compile "$work/wasm.o" --target=wasm32 -DMONO
tool wasm-ld --no-entry --no-gc-sections "$work/wasm.o" -o native/other/mono.wasm
compile "$work/windows.obj" --target=x86_64-windows-msvc
tool lld-link /entry:main /subsystem:console /nodefaultlib /brepro "$work/windows.obj" /out:native/other/app.exe

# Webcil: a PE's sections under a shorter header, as the second data segment of a module.
python3 - <<'PYTHON'
import struct
def leb(n): return bytes([n & 127 | 128]) + leb(n >> 7) if n > 127 else bytes([n])
pe = open("trimmed-regex/Shop.dll", "rb").read()
start = struct.unpack_from("<I", pe, 0x3C)[0]
count, optional = struct.unpack_from("<H12xH", pe, start + 6)
cli = start + 24 + (112 if pe[start + 25] == 2 else 96) + 14 * 8
header, data = b"WbIL" + struct.pack("<4H", 0, 0, count, 0) + pe[cli:cli + 8] + bytes(8), b""
for i in range(count):
    memory, address, size, offset = struct.unpack_from("<4I", pe, start + 24 + optional + 40 * i + 8)
    header += struct.pack("<4I", memory, address, size, 28 + 16 * count + len(data))
    data += pe[offset:offset + size]
payload = header + data
segments = b"\2\1\4" + struct.pack("<I", len(payload)) + b"\1" + leb(len(payload)) + payload
open("il/Shop.abc123xyz0.wasm", "wb").write(b"\0asm\1\0\0\0\x0b" + leb(len(segments)) + segments)

# The same assembly, with its second getter pointed at the body of its first.
_, address, _, offset = struct.unpack_from("<4I", pe, start + 24 + optional + 8)
first, second = (struct.pack("<I", pe.index(b"\x1e\2\x7b" + bytes([field])) - offset + address) for field in (1, 2))
open("native/other/shared-body.dll", "wb").write(pe.replace(second, first))
PYTHON
chmod -R a-x+X native

# Two images as iOS links them. Each line is a symbol and its size.
link_images() {
    {
        printf '%s\n' '_Shop_Shop_Cart_Total 32' '_mono_aot_Shopjit_code_start 16' '_mono_aot_Shopmethod_addresses 8' "$@" \
            '_mono_aot_aot_instancesjit_code_start 16' 'System_Collections_Generic_List_1_int_Add_int 40' 'ut_7 12' \
            '_mono_aot_aot_instancesmethod_addresses 24' | awk '{ print $1 ": .space " $2 }'
        printf '.const\n_info_Shop_Shop_Cart_Total: .space 12\n'
    } | tool llvm-mc -triple=arm64-apple-ios14 -filetype=obj
}
mkdir native/linked
link_images '_p_1_plt_Shop_A_llvm 20' '_p_2_plt_Shop_B_llvm 20' >native/linked/before
link_images '_p_1_plt_Shop_C_llvm 20' '_p_2_plt_Shop_A_llvm 20' '_p_3_plt_Shop_B_llvm 20' >native/linked/after
