# shellcheck shell=bash
# shellcheck disable=SC2154 # the harness sets `example`
# The product as a user gets it: from a clone, from the package and from the tarball. These build
# only the files that git tracks, and are slow: `make test-install`.

unset MAKEFLAGS MAKELEVEL BUILD DESTDIR PREFIX LIBDIR
make_in_checkout() { make -s -C "$ROOT" BUILD="$BUILT" "$@"; }

# shellcheck disable=SC2016 # Markdown's backticks
c_block_of() { sed -n '/^```c$/,/^```$/{/^```/!p}' "$ROOT/docs/$1"; }

flags_for() { PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --define-prefix --cflags --libs gamefeel; }

use_only() { export PATH=$1:/usr/bin:/bin; }

# tools_work BIN DATA: every command's example, with a page, in a folder that has only the examples.
tools_work() (
    use_only "$1"
    cd "$(mktemp -dp .)" || exit
    cp -r "$2" data
    for tool in $(tool_names); do
        [[ $(command -v "$tool") == "$1/$tool" ]] || fail "$tool is not in $1"
        for command in $(commands_of "$tool"); do
            load_example "$tool" "$command"
            "${example[@]}" --json --report "$tool-$command.html" >out || (($? == 1))
            holds ".command == \"$command\" and (.summary | length) > 0"
        done
        grep -q '<svg' "$tool"-*.html
    done
)

# library_works PREFIX: each header alone, in C and in a C++ plug-in, and the program of
# docs/install.md, through pkg-config.
library_works() {
    local flags function
    read -ra flags < <(flags_for "$1")
    for header in "$1"/include/gamefeel/{,*/}*.h; do
        header=${header#"$1/include/"}
        echo "#include <$header>" >alone.c
        cc -std=c11 -Wall -Wextra -Wpedantic -Werror -I"$1/include" -fsyntax-only alone.c
        function=$(cc -E -I"$1/include" alone.c | sed -nE 's/^[a-z][a-z_ ]+[ *](gf_[a-z_]+)\(.*/\1/p' | tail -n 1)
        printf '#include <%s>\nauto *used = &%s;\n' "$header" "$function" >plugin.cpp
        c++ -Wall -Wextra -Werror -shared -fPIC -Wl,--no-undefined plugin.cpp "${flags[@]}" -o plugin.so
    done
    c_block_of install.md >example.c
    cc -Wall -Werror example.c "${flags[@]}" -o example
    run ./example
    grep -qxF -f out "$ROOT/docs/install.md" || fail 'it does not print what the page shows'
}

examples_work() {
    local flags mechanic
    read -ra flags < <(flags_for "$1")
    for mechanic in pd gesture corridor bounce fall; do
        cc -std=c11 -Wall -Wextra -Werror "$1/share/doc/gamefeel/examples/$mechanic.c" "${flags[@]}" -o example
        run ./example
        [[ -s out && ! -s err ]] || fail "the $mechanic example printed nothing, or complained"
    done
}

# A shared library made of the whole archive exports only what the headers name.
only_public_symbols_are_visible() {
    local flags
    read -ra flags < <(flags_for "$1")
    cc -shared -Wl,--whole-archive "$1/lib/libgamefeel.a" -Wl,--no-whole-archive "${flags[@]}" -o whole.so
    nm -D --defined-only whole.so | awk '{ print $3 }' | sort >exported
    grep -rhoE 'gf_\w+' "$1/include/gamefeel" | sort -u >public
    (($(wc -l <exported) > 50))
    [[ ! $(comm -23 exported public) ]] || fail "visible: $(comm -23 exported public)"
}

only_corridorgen_reads_meshes() {
    run "$1/bin/corridorgen" generate --save box.gltf
    run "$1/bin/corridorgen" verify box.gltf
    [[ $(grep -lE 'libgeos|libassimp|GEOS[A-Z]|-lgeos' "$1"/bin/* "$1"/lib/{*.a,pkgconfig/*}) == "$1/bin/corridorgen" ]]
}

has_everything() {
    for tool in $(tool_names); do
        ls "$1/share/man/man1/$tool.1"* "$1/share/bash-completion/completions/$tool" \
            "$1"/share/zsh/*/"_$tool" "$1/share/fish/vendor_completions.d/$tool.fish" \
            "$1/share/doc/gamefeel/docs/$tool.md"
    done
    tools_work "$1/bin" "$1/share/gamefeel/data"
    links_work "$1/share/doc/gamefeel"
    library_works "$1"
    examples_work "$1"
    only_public_symbols_are_visible "$1"
    only_corridorgen_reads_meshes "$1"
}

# The checkout may have no history, so the clone is of a new repository with the same files.
clone() {
    mkdir origin
    tar xf "$(make_in_checkout dist)" -C origin --strip-components=1
    git -C origin init -q
    git -C origin add -A
    git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit -qm 'Add everything'
    git clone -q "file://$PWD/origin" "$1"
    rm -rf origin
}

test_a_fresh_clone_follows_the_docs() {
    clone gamefeel
    local here=$PWD
    (
        cd gamefeel || exit
        use_only "$PWD/build/bin"
        export HOME=$here/home DESTDIR=$here/staged
        MAKEFLAGS=-j$(nproc) && export MAKEFLAGS
        for page in README.md docs/install.md; do tests/docs.sh --set-up "$page"; done
        make -s install DESTDIR= PREFIX="$here/prefix"
    )
    rm -rf gamefeel
    has_everything "$here/prefix"
}

test_uninstall_removes_what_install_put() {
    local stage="$PWD/a stage"
    mkdir -p "$stage/opt/gf/bin" && touch "$stage/opt/gf/bin/other"
    (umask 077 && make_in_checkout install DESTDIR="$stage" PREFIX=/opt/gf)
    grep -qx prefix=/opt/gf "$stage/opt/gf/lib/pkgconfig/gamefeel.pc"
    [[ $(find "$stage" ! -perm -o=r) == '' ]] || fail 'not everyone can read it'
    make_in_checkout uninstall DESTDIR="$stage" PREFIX=/opt/gf
    [[ $(cd "$stage" && find . -type f -o -name gamefeel) == ./opt/gf/bin/other ]]
}

test_the_package_has_everything_and_names_what_it_needs() {
    local package
    package=$(make_in_checkout deb)
    run dpkg-deb --field "$package" Depends
    for dependency in libc6 libgsl libcjson zlib1g libunistring libgeos libassimp gnuplot; do says "$dependency"; done
    run apt-get install --simulate "$package"
    says 'Inst gamefeel'
    dpkg-deb --extract "$package" root
    has_everything "$PWD/root/usr"
}

test_the_tarball_builds_without_git() {
    local tarball
    tarball=$(make_in_checkout dist)
    tar xf "$tarball"
    make -s -j"$(nproc)" -C gamefeel-* install PREFIX="$PWD/prefix" CFLAGS=-O0
    tools_work "$PWD/prefix/bin" "$PWD/prefix/share/gamefeel/data"
    make -s -C gamefeel-* dist
    cmp "$tarball" gamefeel-*/build/*.tar.gz
}

test_a_command_is_added_as_the_architecture_page_says() {
    cp -a "$ROOT"/{Makefile,scripts,lib,cmd,data,tests} .
    mkdir build && cp -a "$BUILT/obj" build
    c_block_of architecture.md >cmd/bouncecalc/reach.c
    echo 'extern const gf_command reach_command;' >>cmd/bouncecalc/bouncecalc.h
    sed -i 's/&play_command,/& \&reach_command,/' cmd/bouncecalc/main.c
    make -s -j"$(nproc)" WERROR=-Werror build/{bin,tables}/bouncecalc
    build/tables/bouncecalc
    run build/bin/bouncecalc reach --paddle-width 1.2 --vary max_offset=1,0.75 --json
    holds '.results.rows | (.[0].reach | near(9; 1e-9)) and (.[1].reach | near(16; 1e-9))'
}
