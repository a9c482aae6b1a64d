#!/usr/bin/env bash
# Prints the path of a Godot 4 to run: `godot` on the PATH, or else that of Debian's unstable suite,
# unpacked into the given folder. Like sysroot.sh, it needs no root and changes nothing else.
set -euo pipefail

if [[ $(godot --headless --version 2>/dev/null) == 4.* ]]; then
    command -v godot
    exit 0
fi

mkdir -p "$1"
root=$(cd "$1" && pwd)

unpack() {
    local work mirror libraries loader
    work=$(mktemp -d)
    # shellcheck disable=SC2064 # the folder is known now
    trap "rm -rf '$work'" EXIT
    mkdir -p "$work"/{lists/partial,cache/archives/partial,parts}
    touch "$work/status"
    # shellcheck disable=SC2016 # a field of apt's
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | sed -n 1p)
    [[ $mirror ]]
    echo "deb $mirror sid main" >"$work/sources.list"
    local options=(-qq -o Acquire::Retries=3 -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1
        -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work/cache")
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends godot
    for package in "$work"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done

    # It needs a newer C library than the machine's, so it starts through the loader that came with it.
    libraries=$root/usr/lib/$(cc -print-multiarch)
    loader=$(compgen -G "$libraries/ld-linux*")
    printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
        "$loader" "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" >"$work/godot"
    install "$work/godot" "$root/godot"
}

[[ -x $root/godot ]] || unpack >&2
[[ $("$root/godot" --headless --version) == 4.* ]]
echo "$root/godot"
