# Completion of loadout for PowerShell. The program says what can come next.

Register-ArgumentCompleter -Native -CommandName loadout, loadout.exe -ScriptBlock {
    param($typed, $command, $cursor)
    $program, $words = @($command.CommandElements |
        Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    # Windows PowerShell drops an empty argument.
    $last = if ($typed) { $typed } else { ' ' }
    $arguments = @('completion', '--suggest', '--') + @($words | Where-Object { $_ }) + $last
    $kind, $offers = & $program @arguments 2>$null
    $option, $value = '', $typed
    if ($typed -match '^(--[^=]*=)(.*)') { $option, $value = $Matches[1], $Matches[2] }

    if ($kind -in 'files', 'folders') {
        [Management.Automation.CompletionCompleters]::CompleteFilename($value) |
            Where-Object { $kind -eq 'files' -or $_.ResultType -eq 'ProviderContainer' } |
            ForEach-Object {
                [Management.Automation.CompletionResult]::new(
                    $option + $_.CompletionText, $_.ListItemText, $_.ResultType, $_.ToolTip)
            }
    }
    foreach ($offer in $offers) {
        $word, $description = $offer -split ' ', 2
        if (-not $description) { $description = $word }
        if ($word.StartsWith($value, [StringComparison]::Ordinal)) {
            [Management.Automation.CompletionResult]::new($option + $word, $word, 'ParameterValue', $description)
        }
    }
}
