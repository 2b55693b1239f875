# frozen_string_literal: true

# Made by `make release`. It has not been tried under Homebrew.
class Loadout < Formula
  desc "Doctor for coding agents: what they load, what it costs, what is wrong"
  homepage "@HOMEPAGE@"
  version "@VERSION@"
  license "MIT"

  on_macos do
    depends_on macos: :ventura

    on_arm do
      url "@URL:macos-arm64@"
      sha256 "@SHA256:macos-arm64@"
    end
    on_intel do
      url "@URL:macos-x86_64@"
      sha256 "@SHA256:macos-x86_64@"
    end
  end

  on_linux do
    on_arm do
      url "@URL:linux-arm64@"
      sha256 "@SHA256:linux-arm64@"
    end
    on_intel do
      url "@URL:linux-x86_64@"
      sha256 "@SHA256:linux-x86_64@"
    end
  end

  def install
    prefix.install "bin", "share"
    bash_completion.install share/"bash-completion/completions/loadout"
  end

  test do
    (testpath/".claude/skills/notes/SKILL.md").write "---\nname: notes\ndescription: Use when taking notes.\n---\n"
    assert_match "notes", shell_output("#{bin}/loadout list --no-home --harness claude-code")
  end
end
