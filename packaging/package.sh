#!/usr/bin/env bash
# usage: [MAINTAINER=…] [SOURCE_URL=…] package.sh BUILD OUTPUT
# Makes a binary tarball, a source tarball with its Homebrew formula and, where dpkg is, a .deb.
set -euo pipefail
umask 022

top=$(cd "$(dirname "$0")/.." && pwd -P)
build=$(cd "$1" && pwd -P)
output=$(cd "$2" && pwd -P)
version=$("$build/loadout" --version | cut -d ' ' -f 2)
maintainer=${MAINTAINER:-The loadout project}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The licences of loadout, and of all that is compiled into it.
copyright() {
    local package
    cat "$top/LICENSE"
    printf '\nThe o200k_base vocabulary is Copyright (c) 2022 OpenAI, Shantanu Jain, under the same licence.\n'
    for package in libstemmer-dev libtomlplusplus-dev; do
        printf '\nThe program holds code from %s.\n' "${package%-dev}"
        [[ ! -f /usr/share/doc/$package/copyright ]] || cat "/usr/share/doc/$package/copyright"
    done
}

stage() {
    rm -f "$build/install_manifest.txt" # It is root's after `sudo make install`.
    DESTDIR='' cmake --install "$build" --strip --prefix "$scratch/$1" >/dev/null
    copyright >"$1/share/doc/loadout/copyright"
}

# archive FOLDER
archive() {
    tar -czf "$output/$1.tar.gz" --owner=0 --group=0 --numeric-owner "$1"
    echo "$output/$1.tar.gz"
}

binary_tarball() {
    local name
    name=loadout-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
    stage "$name"
    archive "$name"
}

source_tarball_and_formula() {
    local name=loadout-$version checksum formula
    mkdir "$name"
    tar -cf - -C "$top" --exclude node_modules .ci .clang-format .clang-tidy .pre-commit-hooks.yaml \
        CMakeLists.txt CMakePresets.json CONTRIBUTING.md LICENSE Makefile README.md action.yml server.json \
        data docs examples packaging scripts src tests tools | tar -xf - -C "$name"
    archive "$name"
    checksum=$(cmake -E sha256sum "$output/$name.tar.gz" | cut -c 1-64)
    formula=$(<"$top/packaging/loadout.rb")
    formula=${formula/@VERSION@/$version}
    formula=${formula/@SHA256@/$checksum}
    printf '%s\n' "${formula%%@URL@*}${SOURCE_URL:-file://$output/$name.tar.gz}${formula#*@URL@}" >"$output/loadout.rb"
    echo "$output/loadout.rb"
}

linked_packages() {
    mkdir debian
    touch debian/control
    dpkg-shlibdeps -O deb/usr/bin/loadout | sed -n 's/^shlibs:Depends=//p'
}

# dpkg-shlibdeps cannot see the three libraries that are loaded on first use, or git.
control() {
    cat <<END
Package: loadout
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk deb/usr | cut -f 1)
Depends: $1, libarchive13, libcurl4 | libcurl3-gnutls, libsqlite3-0
Recommends: ca-certificates, git
Section: devel
Priority: optional
Description: doctor for coding agents
 Works out which skills, MCP servers and instruction files each coding agent
 loads, prices them in tokens, and checks them for faults and for injected
 instructions. It also vets and installs skills.
END
}

debian_package() {
    local share=deb/usr/share linked
    stage deb/usr
    gzip -9n $share/man/man1/loadout.1
    rm $share/doc/loadout/LICENSE
    mv $share/zsh/site-functions $share/zsh/vendor-completions # Debian's zsh looks only there.
    mkdir deb/DEBIAN
    linked=$(linked_packages)
    control "$linked" >deb/DEBIAN/control
    (cd deb && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
    dpkg-deb --root-owner-group --build deb "$output" >/dev/null
    echo "$output/loadout_${version}_$(dpkg --print-architecture).deb"
}

binary_tarball
source_tarball_and_formula
if [[ -f /etc/debian_version ]]; then
    debian_package
else
    echo "No .deb was made: that needs Debian or a relative." >&2
fi
