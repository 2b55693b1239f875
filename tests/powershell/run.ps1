# Pastes loadout's fixes into this PowerShell, and presses Tab in it. loadout must be on PATH.
# The file is ASCII, since Windows PowerShell reads no UTF-8 without a BOM.
$ErrorActionPreference = 'Stop'
[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
$scratch = Join-Path ([IO.Path]::GetTempPath()) "loadout-$(New-Guid)"
$env:LOADOUT_HOME = "$scratch/home"
$env:LOADOUT_SYSTEM_ROOT = $scratch
$env:LOADOUT_SHELL = 'powershell'
Set-Variable HOME "$scratch/home" -Force -Scope Global
$script:passed = 0

function Assert-Same($what, $expected, $actual) {
    if (-not "$expected".Equals("$actual")) { throw "${what}: expected <$expected>, and got <$actual>" }
    $script:passed++
}

function New-Project($name) {
    $script:project = "$scratch/$name"
    $null = New-Item -ItemType Directory -Force "$project/.git", "$scratch/home/.claude"
    Set-Location -LiteralPath $project
}

function Write-File($path, $text, $encoding = [Text.UTF8Encoding]::new($false)) {
    $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName("$project/$path"))
    [IO.File]::WriteAllText("$project/$path", $text, $encoding)
}

function Read-File($path) {
    [Text.Encoding]::UTF8.GetString([IO.File]::ReadAllBytes("$project/$path"))
}

function Get-Fix($check) {
    $findings = loadout scan --json --harness claude-code | Out-String | ConvertFrom-Json
    $commands = @($findings | Where-Object check_id -eq $check | ForEach-Object { $_.fixes.command } | Where-Object { $_ })
    if (-not $commands) { throw "$check offers no command" }
    $commands[0]
}

function Get-Skill($description) {
    "---`r`nname: notes`r`ndescription: $description`r`n---`r`nSteps.`r`n"
}

function Get-Completion($line) {
    (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText -join ' '
}

function Test-Edit($name) {
    $folder = ".claude/skills/$name"
    $text = "Use when it's #4, `$(throw 1) $([char]0x2019); throw 2 $([char]0xE9)."
    New-Project "splice-$passed"
    Write-File "$folder/SKILL.md" (Get-Skill $text)
    $fix = Get-Fix skill-misread
    foreach ($time in 1, 2) {
        Invoke-Expression $fix
        Assert-Same "splice in $name" (Get-Skill "'$($text.Replace("'", "''"))'") (Read-File "$folder/SKILL.md")
    }

    $clean = Get-Skill 'Use when writing notes.'
    New-Project "convert-$passed"
    Write-File "$folder/SKILL.md" $clean ([Text.Encoding]::Unicode)
    $fix = Get-Fix skill-misread
    foreach ($time in 1, 2) {
        Invoke-Expression $fix
        Assert-Same "conversion in $name" $clean (Read-File "$folder/SKILL.md")
    }

    New-Project "move-$passed"
    Write-File ".claude/skills/$name.md" $clean
    Invoke-Expression (Get-Fix skill-not-loaded)
    Assert-Same "move to $name" $clean (Read-File "$folder/SKILL.md")
}

function Test-MoveReplacesNothing {
    New-Project occupied
    Write-File .claude/skills/notes.md (Get-Skill 'Use when writing notes.')
    $fix = Get-Fix skill-not-loaded
    Write-File .claude/skills/notes/SKILL.md newer
    $failed = try { Invoke-Expression $fix; $false } catch { $true }
    Assert-Same 'move onto a file' 'True newer' "$failed $(Read-File .claude/skills/notes/SKILL.md)"
}

function Test-ByteOrderMark {
    New-Project bom
    $null = New-Item -ItemType Directory "$project/.codex"
    $clean = Get-Skill 'Use when writing notes.'
    Write-File .agents/skills/notes/SKILL.md $clean ([Text.UTF8Encoding]::new($true))
    $findings = loadout scan --json --harness codex | Out-String | ConvertFrom-Json
    Invoke-Expression @($findings.fixes.command)[0]
    Assert-Same BOM $clean (Read-File .agents/skills/notes/SKILL.md)
}

function Test-Removal {
    New-Project removal
    Write-File ".claude/skills/notes/SKILL.md" (Get-Skill 'Use when writing notes.')
    Write-File ".claude/skills/notes/[t]ool.pyc" ("`0" * 100)
    Invoke-Expression (Get-Fix skill-opaque-file)
    Assert-Same removal '[t]ool.pyc' (Get-ChildItem -Recurse -File "$HOME/.loadout/removed").Name
}

function Test-Completion {
    New-Project completion
    Write-File nested/file x
    Write-File notes.txt x
    loadout completion powershell | Out-String | Invoke-Expression
    $here = ".$([IO.Path]::DirectorySeparatorChar)"
    Assert-Same command scan (Get-Completion 'loadout sca')
    Assert-Same option --mcp-connect (Get-Completion 'loadout scan --mcp-conn')
    Assert-Same value sarif (Get-Completion 'loadout scan --format sar')
    Assert-Same 'value after =' --format=markdown (Get-Completion 'loadout scan --format=mark')
    Assert-Same 'new word' 'bash zsh fish powershell' (Get-Completion 'loadout completion ')
    Assert-Same folders "${here}nested" (Get-Completion 'loadout scan --root n').TrimEnd('/\')
    Assert-Same files "${here}notes.txt" (Get-Completion 'loadout lint no')
}

try {
    foreach ($name in 'notes', "it's [a] `$b, $([char]0x2019)c``d") { Test-Edit $name }
    Test-MoveReplacesNothing
    Test-ByteOrderMark
    Test-Removal
    Test-Completion
    "$passed passed in PowerShell $($PSVersionTable.PSVersion)"
} finally {
    Set-Location ([IO.Path]::GetTempPath())
    Remove-Item -LiteralPath $scratch -Recurse -Force
}
exit 0
