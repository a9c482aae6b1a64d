#!/usr/bin/env bash
# `make deb`: the installed tree as one Debian package. DEB_MAINTAINER names its maintainer.
set -euo pipefail
umask 022
scripts/setup.sh --check package

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/debian/gamefeel
architecture=$(dpkg --print-architecture)
package=$GAMEFEEL_BUILD/gamefeel_${GAMEFEEL_VERSION}_$architecture.deb

DESTDIR=$tree PREFIX=/usr LIBDIR=/usr/lib scripts/install.sh install
mv "$tree"/usr/share/zsh/{site-functions,vendor-completions}
strip --remove-section=.comment "$tree"/usr/bin/*
strip --strip-debug --enable-deterministic-archives "$tree/usr/lib/libgamefeel.a"
gzip -9n "$tree"/usr/share/man/man1/*
cat >"$tree/usr/share/doc/gamefeel/copyright" <<'TEXT'
These programs link the GNU Scientific Library, so they are distributed under the
GNU General Public License, version 3 or later: /usr/share/common-licenses/GPL-3.
TEXT

# dpkg-shlibdeps works only beside a debian/control.
echo 'Source: gamefeel' >"$work/debian/control"
mkdir "$tree/DEBIAN"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$tree"/usr/bin/* --warnings=0)

cat >"$tree/DEBIAN/control" <<CONTROL
Package: gamefeel
Version: $GAMEFEEL_VERSION
Architecture: $architecture
Maintainer: ${DEB_MAINTAINER:-gamefeel <gamefeel@example.invalid>}
Installed-Size: $(du -sk --apparent-size "$tree/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, $GAMEFEEL_ASSIMP_PACKAGE, gnuplot-nox | gnuplot-x11 | gnuplot-qt
Recommends: fontconfig, libgsl-dev, libcjson-dev, zlib1g-dev, libunistring-dev, libexpat1-dev
Suggests: fonts-vlgothic, pkg-config
Section: devel
Priority: optional
Description: measure and tune game mechanics offline, and guard them in CI
 Command-line tools for PD controllers, touch gestures, endless corridors,
 paddle bounces and falling blocks, with the C library that they share.
 .
 The recommended -dev packages are needed only to link with that library.
CONTROL
(cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$tree" "$package" >/dev/null
echo "$package"
