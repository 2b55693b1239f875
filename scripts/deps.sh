#!/usr/bin/env bash
# usage: deps.sh GROUP...   (build, test, lint, release, docs, fuzz, bench, editors, extension, agents, conformance, wine)
# Installs what those groups need and this machine lacks. It says which packages, and on a
# terminal it asks first.
set -euo pipefail

# group | how to tell that it is there | Debian | Fedora | Homebrew
needs='
build|program cc|gcc|gcc|-
build|program c++|g++|gcc-c++|-
build|program make|make|make|-
build|program cmake|cmake|cmake|cmake
build|program ninja|ninja-build|ninja-build|ninja
build|program pkg-config|pkg-config|pkgconf-pkg-config|pkgconf
build|program xz|xz-utils|xz|xz
build|library yaml-0.1|libyaml-dev|libyaml-devel|libyaml
build|library md4c|libmd4c-dev|md4c-devel|md4c
build|library libutf8proc|libutf8proc-dev|utf8proc-devel|utf8proc
build|library tomlplusplus|libtomlplusplus-dev|tomlplusplus-devel|tomlplusplus
build|library libpcre2-8|libpcre2-dev|pcre2-devel|pcre2
build|library libcurl|libcurl4-openssl-dev|libcurl-devel|curl
build|header libstemmer.h|libstemmer-dev|libstemmer-devel|snowball
build|library sqlite3|libsqlite3-dev|sqlite-devel|sqlite
build|library libarchive|libarchive-dev|libarchive-devel|libarchive
test|program zip|zip|zip|zip
test|program unzip|unzip|unzip|unzip
test|program chromium|chromium|chromium|chromium
test|program sqlite3|sqlite3|sqlite|sqlite
test|library json-c|libjson-c-dev|json-c-devel|json-c
test|library cmocka|libcmocka-dev|libcmocka-devel|cmocka
test|sanitizers|gcc|libasan libubsan|-
test|program jq|jq|jq|jq
test|program git|git|git|git
test|program node|nodejs|nodejs|node
test|program npm|npm|nodejs-npm|node
test|program ps|procps|procps-ng|-
test|program perl|perl|perl|perl
test|program script|bsdutils|util-linux-script|-
test|program strace|strace|strace|-
test|program faketime|faketime|libfaketime|libfaketime
test|program zsh|zsh|zsh|zsh
test|program fish|fish|fish|fish
test|program mandoc|mandoc|mandoc|mandoc
test|program groff|groff-base|groff-base|groff
test|program curl|curl|curl|curl
test|program openssl|openssl|openssl|openssl
release|program dpkg-source|dpkg-dev|dpkg-dev|dpkg
release|file /usr/share/keyrings/debian-archive-keyring.gpg|debian-archive-keyring|debian-keyring|-
release|program git|git|git|git
release|program jq|jq|jq|jq
release|program perl|perl|perl|perl
release|program tclsh|tcl|tcl|tcl-tk
release|program zip|zip|zip|zip
docs|program jq|jq|jq|jq
lint|program rubocop|rubocop|rubygem-rubocop|-
lint|program clang-format|clang-format|clang-tools-extra|clang-format
lint|program clang-tidy|clang-tidy|clang-tools-extra|llvm
lint|program shellcheck|shellcheck|ShellCheck|shellcheck
lint|file /usr/share/mingw-w64/include/windows.h|mingw-w64-common|-|-
wine|file /usr/lib/wine/wine64|wine64|-|-
wine|program wineserver|wine|-|-
wine|program bwrap|bubblewrap|bubblewrap|-
fuzz|program clang|clang|clang|llvm
fuzz|libfuzzer|libclang-rt-dev|compiler-rt|llvm
fuzz|library json-c|libjson-c-dev|json-c-devel|json-c
fuzz|library cmocka|libcmocka-dev|libcmocka-devel|cmocka
fuzz|program jq|jq|jq|jq
agents|program bwrap|bubblewrap|bubblewrap|bubblewrap
agents|library json-c|libjson-c-dev|json-c-devel|json-c
agents|library cmocka|libcmocka-dev|libcmocka-devel|cmocka
agents|program npm|npm|nodejs-npm|node
agents|program jq|jq|jq|jq
agents|program git|git|git|git
conformance|program curl|curl|curl|curl
editors|program nvim|neovim|neovim|neovim
extension|program npm|npm|nodejs-npm|node
bench|program node|nodejs|nodejs|node
bench|program ps|procps|procps-ng|-
bench|program hyperfine|hyperfine|hyperfine|hyperfine
bench|program rg|ripgrep|ripgrep|ripgrep
bench|program perl|perl|perl|perl
bench|program jq|jq|jq|jq
bench|program openssl|openssl|openssl|openssl
bench|program /usr/bin/time|time|time|-
'

is_present() {
    case $1 in
    program) command -v "$2" >/dev/null ;;
    file) [[ -f $2 ]] ;;
    library) pkg-config --exists "$2" 2>/dev/null ;;
    header) echo "#include <$2>" | cc -E -I/opt/homebrew/include - >/dev/null 2>&1 ;;
    libfuzzer) echo 'int LLVMFuzzerTestOneInput(void){return 0;}' | clang -fsanitize=fuzzer -x c -o /dev/null - 2>/dev/null ;;
    sanitizers) echo 'int main(void){return 0;}' | cc -fsanitize=address,undefined -x c -o /dev/null - 2>/dev/null ;;
    esac
}

manager=none
for candidate in brew dnf apt-get; do
    if command -v "$candidate" >/dev/null; then manager=$candidate; fi
done

# Homebrew keeps libarchive out of pkg-config's sight.
if command -v brew >/dev/null; then
    PKG_CONFIG_PATH=$(brew --prefix)/opt/libarchive/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    export PKG_CONFIG_PATH
fi

missing=()
while IFS='|' read -r group probe debian fedora homebrew; do
    read -r kind name <<<"$probe"
    if [[ -z $group || " $* " != *" $group "* ]] || is_present "$kind" "$name"; then continue; fi
    case $manager in
    dnf) read -ra packages <<<"$fedora" ;;
    brew) packages=("$homebrew") ;;
    *) packages=("$debian") ;;
    esac
    if [[ ${packages[0]} == - ]]; then
        echo "${name:-$kind} is missing; it comes with 'xcode-select --install'." >&2
        exit 1
    fi
    for package in "${packages[@]}"; do
        [[ " ${missing[*]-} " == *" $package "* ]] || missing+=("$package")
    done
done <<<"$needs"
((${#missing[@]})) || exit 0

echo "These packages are missing: ${missing[*]}" >&2
if [[ $manager == none ]]; then
    echo "No apt-get, dnf or brew was found. Install their equivalents, and run this again." >&2
    exit 1
fi
if [[ -t 0 ]]; then
    read -rp "Install them with $manager? [Y/n] " answer
    [[ $answer == [Yy]* || -z $answer ]] || exit 1
fi

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

case $manager in
apt-get)
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends libc6-dev "${missing[@]}"
    ;;
dnf) as_root dnf install -y "${missing[@]}" ;;
brew) brew install "${missing[@]}" ;;
esac
