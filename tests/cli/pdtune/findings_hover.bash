# shellcheck shell=bash

provoke_hover() {
    case $1 in
    esac
}
