# shellcheck shell=bash

provoke_export() {
    case $1 in
    esac
}
