#!/usr/bin/env bash
# usage: [PLATFORMS=…] release-pack.sh OUTPUT
# Packs the programs of build/cross: tarballs, a zip, npm packages, .debs, the Homebrew formula, the MCP
# registry's entry, a bill of materials and checksums. Times, owners and order are fixed, so the
# same programs give the same bytes.
# shellcheck source=scripts/release-common.sh
. "$(dirname "$0")/release-common.sh"

output=$1
homepage=https://github.com/$repository
summary='A doctor for coding agents: what they load, what it costs, and what is wrong'
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# archive FOLDER FILE: the folder is in $scratch.
archive() {
    tar -c -C "$scratch" --format=ustar --sort=name --mtime="@$SOURCE_DATE_EPOCH" --owner=0 --group=0 \
        --numeric-owner --mode=u+rwX,go=rX "$1" | gzip -n >"$2"
}

# stage PLATFORM PREFIX: what `make install` installs, with that platform's program.
stage() {
    mkdir -p "$2/bin"
    cp -R "$scratch/installed/share" "$2"
    install "$cross/$1/loadout" "$2/bin"
}

# copy_licences PLATFORM FOLDER
copy_licences() {
    cp -R "$scratch/installed/share/doc/loadout/licences" "$2"
    [[ $1 != windows-* ]] || cp "$cross"/windows-licences/* "$2/licences"
}

# windows_zip PLATFORM FILE: the program, and the notices that must go with it.
windows_zip() {
    local folder=$scratch/$1
    install -D -t "$folder" "$(program "$1")"
    install -m 644 LICENSE "$folder"
    copy_licences "$1" "$folder"
    find "$folder" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
    (cd "$folder" && find . -type f -printf '%P\n' | sort | zip -q -X -9 "$folder.zip" -@)
    mv "$folder.zip" "$2"
}

install_shared_files() {
    local doc=$scratch/installed/share/doc/loadout
    rm -f "$cross/$host/install_manifest.txt" # It is root's after `sudo make install`.
    DESTDIR='' cmake --install "$cross/$host" --prefix "$scratch/installed" >/dev/null
    cp -R "$cross/licences" "$doc"
    {
        echo 'The o200k_base vocabulary is under the MIT License.'
        sed '1d; s/^Copyright .*/Copyright (c) 2022 OpenAI, Shantanu Jain/' LICENSE
    } >"$doc/licences/o200k_base.txt"
}

# npm_package NAME FIELDS: packs $scratch/package, with FIELDS, in jq's syntax, added to its package.json.
npm_package() {
    local file=${1#@}
    jq -n --arg name "$1" --arg version "$version" --arg homepage "$homepage" \
        "{\$name, \$version, license: \"MIT\", \$homepage, repository: {type: \"git\", url: \"git+\(\$homepage).git\"}} + $2" \
        >"$scratch/package/package.json"
    cp LICENSE "$scratch/package"
    archive package "$output/npm/${file/\//-}-$version.tgz"
    rm -r "$scratch/package"
}

# npm_name OS CPU LIBC: as packaging/npm/launcher.js works it out.
npm_name() {
    if [[ $3 == musl ]]; then echo "$npm_package-$1-$2-musl"; else echo "$npm_package-$1-$2"; fi
}

# npm_platform PLATFORM OS CPU LIBC
npm_platform() {
    local fields="description: \"The loadout program for $1\", os: [\"$2\"], cpu: [\"$3\"], preferUnplugged: true"
    [[ $4 == - ]] || fields+=", libc: [\"$4\"]"
    install -D -t "$scratch/package/bin" "$(program "$1")"
    copy_licences "$1" "$scratch/package"
    npm_package "$(npm_name "${@:2}")" "{$fields}"
}

npm_launcher() {
    local os cpu libc dependencies=()
    while read -r _ _ os cpu libc _; do
        dependencies+=("\"$(npm_name "$os" "$cpu" "$libc")\": \$version")
    done <<<"$platforms"
    install -D packaging/npm/launcher.js "$scratch/package/launcher.js"
    sed "s|@PACKAGE@|$npm_package|; s|@HOMEPAGE@|$homepage|" packaging/npm/README.md >"$scratch/package/README.md"
    npm_package "$npm_package" "{description: \"$summary\", mcpName: \"io.github.$repository\", type: \"module\",
        bin: {loadout: \"launcher.js\"}, engines: {node: \">=18\"}, optionalDependencies: {$(IFS=, && echo "${dependencies[*]}")}}"
}

# debian_package PLATFORM ARCHITECTURE
debian_package() {
    local root=$scratch/deb-$2 share=$scratch/deb-$2/usr/share
    stage "$1" "$root/usr"
    gzip -9n "$share/man/man1/loadout.1"
    mv "$share"/doc/loadout/{LICENSE,copyright}
    mv "$share"/zsh/{site-functions,vendor-completions} # Debian's zsh looks only there.
    mkdir "$root/DEBIAN"
    cat >"$root/DEBIAN/control" <<END
Package: loadout
Version: $version
Architecture: $2
Maintainer: $maintainer
Installed-Size: $(find "$root/usr" -type f -printf '%s\n' | awk '{size += int($1 / 1024) + 1} END {print size}')
Depends: libc6 (>= 2.28)
Recommends: ca-certificates, git, libarchive13, libcurl4 | libcurl3-gnutls, libsqlite3-0
Section: devel
Priority: optional
Homepage: $homepage
Description: doctor for coding agents
 Works out which skills, MCP servers and instruction files each coding agent
 loads, prices them in tokens, and checks them for faults and for injected
 instructions. It also vets and installs skills.
END
    (cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
    find "$root" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
    dpkg-deb --root-owner-group -Zgzip -z6 --build "$root" "$output/loadout_${version}_$2.deb" >/dev/null
}

# It is written only if all the platforms that it names were built.
homebrew_formula() {
    local platform file formula
    formula=$(sed "s|@HOMEPAGE@|$homepage|; s|@VERSION@|$version|" packaging/loadout.rb)
    while read -r platform _; do
        [[ $formula == *"@URL:$platform@"* ]] || continue
        file=loadout-$version-$platform.tar.gz
        formula=${formula/@URL:$platform@/$homepage/releases/download/v$version/$file}
        formula=${formula/@SHA256:$platform@/$(checksum "$output/$file")}
    done <<<"$platforms"
    [[ $formula == *@URL:* ]] || printf '%s\n' "$formula" >"$output/loadout.rb"
}

registry_entry() {
    jq --arg name "io.github.$repository" --arg version "$version" --arg package "$npm_package" \
        '. + {$name, $version, packages: [{registryType: "npm", identifier: $package, $version,
              transport: {type: "stdio"}, packageArguments: [{type: "positional", value: "mcp"}]}]}' server.json
}

platforms=$(chosen_platforms)
mkdir -p "$output/npm"
install_shared_files
while read -r platform _ os cpu libc debian; do
    if [[ $platform == windows-* ]]; then
        windows_zip "$platform" "$output/loadout-$version-$platform.zip"
    else
        stage "$platform" "$scratch/loadout-$version-$platform"
        archive "loadout-$version-$platform" "$output/loadout-$version-$platform.tar.gz"
    fi
    npm_platform "$platform" "$os" "$cpu" "$libc"
    [[ $debian == - ]] || debian_package "$platform" "$debian"
done <<<"$platforms"
npm_launcher
homebrew_formula
registry_entry >"$output/server.json"
windows_rows=''
if builds_for_windows; then windows_rows=$(rows windows/sources); fi
rows sources | jq -nR --arg version "$version" --arg zig "$zig_version" --arg windows "$windows_rows" \
    -f packaging/sbom.jq >"$output/loadout-$version.cdx.json"
(cd "$output" && find . -type f ! -name SHA256SUMS -printf '%P\n' | sort | xargs sha256sum) >"$output/SHA256SUMS"
