# frozen_string_literal: true

# UNTESTED: neither this formula nor loadout itself has been run on macOS or under Homebrew.
# `make package` copies it to build/ with the source tarball's address and checksum filled in.
class Loadout < Formula
  desc "Doctor for coding agents: what they load, what it costs, what is wrong"
  url "@URL@"
  version "@VERSION@"
  sha256 "@SHA256@"
  license "MIT"

  depends_on "cmake" => :build
  depends_on "pkgconf" => :build
  depends_on "tomlplusplus" => :build
  depends_on "xz" => :build
  depends_on "libarchive"
  depends_on "libyaml"
  depends_on "md4c"
  depends_on "nettle"
  depends_on "pcre2"
  depends_on "snowball"
  depends_on "utf8proc"

  uses_from_macos "curl"
  uses_from_macos "sqlite"

  def install
    # libarchive is keg-only, and is loaded by name on first use.
    system "cmake", "-S", ".", "-B", "build", *std_cmake_args,
           "-DCMAKE_INSTALL_RPATH=#{Formula["libarchive"].opt_lib}"
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
    bash_completion.install share/"bash-completion/completions/loadout"
  end

  test do
    (testpath/".claude/skills/notes/SKILL.md").write "---\nname: notes\ndescription: Use when taking notes.\n---\n"
    assert_match "notes", shell_output("#{bin}/loadout list --no-home --harness claude-code")
  end
end
