# shellcheck shell=bash

provoke_fit() {
    case $1 in
    esac
}
