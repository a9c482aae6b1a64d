# shellcheck shell=bash

provoke_mesh() {
    case $1 in
    esac
}
