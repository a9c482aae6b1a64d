# shellcheck shell=bash
# For the tests that run exported code in a real engine. `make test-engines` sets $GODOT, if there is
# a Godot 4 to be had.

needs_godot() { [[ ${GODOT:-} ]] || skip 'there is no Godot 4 here'; }

# in_godot FOLDER ARGUMENT...: runs the project headless, and keeps its settings out of the user's home.
in_godot() {
    HOME=$PWD XDG_DATA_HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_CACHE_HOME=$PWD \
        timeout 300 "$GODOT" --headless --path "$@"
}
