# shellcheck shell=bash
# The aarch64 build, under emulation, against this machine's: `make test-cross`.

on_arm() {
    qemu-aarch64 -L /usr/aarch64-linux-gnu \
        -E "LD_LIBRARY_PATH=$BUILT/aarch64/sysroot/usr/lib/aarch64-linux-gnu" \
        "$BUILT/aarch64/bin/$1" "${@:2}"
}

# The example from a command's help agrees within the usual tolerance of a baseline.
agrees() {
    cp -r "$ROOT/data" .
    local line
    line=$(example_of "$1" "$2")
    eval "$line --json >native.json" || (($? == 1))
    eval "on_arm $line --json --baseline native.json >out" || (($? == 1))
    holds '.baseline.passed'
}

for tool in $(tool_names); do
    for command in $(commands_of "$tool"); do
        eval "test_${tool}_$command() { agrees $tool $command; }"
    done
done
