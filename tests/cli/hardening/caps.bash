# shellcheck shell=bash

# capped MEGABYTES SECONDS COMMAND...   ASan reserves terabytes, so it gets a limit of its own.
capped() {
    (
        if [[ -n ${GAMEFEEL_SANITIZED:-} ]]; then
            export ASAN_OPTIONS=$ASAN_OPTIONS:allocator_may_return_null=1:quarantine_size_mb=16
            ASAN_OPTIONS+=:hard_rss_limit_mb=$((4 * $1))
        else
            ulimit -d $(($1 * 1024))
        fi
        exec timeout "${@:2}" --threads 2
    )
}
