#!/usr/bin/env bash
# `make install` and `make uninstall`. Both walk one list, so neither can miss a file of the other's.
set -euo pipefail
umask 022

action=$1
PREFIX=${PREFIX/#\~/$HOME}
LIBDIR=${LIBDIR:-$PREFIX/lib}
SHARE=$PREFIX/share

# put MODE DESTINATION COMMAND...: the command prints the file.
put() {
    local mode=$1 path=${DESTDIR:-}$2
    shift 2
    rm -f "$path"
    [[ $action == install ]] || return 0
    mkdir -p "$(dirname "$path")"
    "$@" >"$path"
    chmod "$mode" "$path"
}

# The archive is static, so a program needs its libraries too.
pkg_config_file() {
    cat <<PC
prefix=${PREFIX// /\\ }
libdir=${LIBDIR/#"$PREFIX"/\$\{prefix\}}
includedir=\${prefix}/include

Name: gamefeel
Description: Measure and tune game mechanics offline
Version: $GAMEFEEL_VERSION
Requires: $GAMEFEEL_PACKAGES
Cflags: -I\${includedir}
Libs: -L\${libdir} -lgamefeel -lunistring -lm -pthread
PC
}

for main in cmd/*/main.c; do
    tool=$(basename "$(dirname "$main")")
    native=$GAMEFEEL_NATIVE_BIN/$tool
    put 755 "$PREFIX/bin/$tool" cat "$GAMEFEEL_BUILD/bin/$tool"
    put 644 "$SHARE/man/man1/$tool.1" "$native" --man
    put 644 "$SHARE/bash-completion/completions/$tool" "$native" --completion bash
    put 644 "$SHARE/zsh/site-functions/_$tool" "$native" --completion zsh
    put 644 "$SHARE/fish/vendor_completions.d/$tool.fish" "$native" --completion fish
done

put 644 "$LIBDIR/libgamefeel.a" cat "$GAMEFEEL_BUILD/libgamefeel.a"
put 644 "$LIBDIR/pkgconfig/gamefeel.pc" pkg_config_file
while read -r file; do
    case $file in
    lib/*) put 644 "$PREFIX/${file#lib/}" cat "$file" ;;
    data/*) put 644 "$SHARE/gamefeel/$file" cat "$file" ;;
    tests/*) put 644 "$SHARE/doc/gamefeel/${file#tests/install/}" cat "$file" ;;
    *) put 644 "$SHARE/doc/gamefeel/$file" cat "$file" ;;
    esac
done < <(find lib/include data docs tests/install/examples -type f && compgen -G '*.md')

if [[ $action == uninstall ]]; then
    for folder in "$PREFIX/include/gamefeel" "$SHARE/gamefeel" "$SHARE/doc/gamefeel"; do
        if [[ -d ${DESTDIR:-}$folder ]]; then find "${DESTDIR:-}$folder" -type d -empty -delete; fi
    done
fi
