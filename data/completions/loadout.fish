# Completion of loadout for fish. The program says what can come next.

function __loadout_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    set -l reply ($program completion --suggest -- $words[2..] "$typed" 2>/dev/null)
    set -l option (string match -r -- '^--[^=]*=' "$typed")
    set -l value (string replace -r -- '^--[^=]*=' '' "$typed")
    set -l offers
    switch "$reply[1]"
        case words
            set offers (string replace -- ' ' \t $reply)[2..]
        case files
            set offers (__fish_complete_path "$value")
        case folders
            set offers (__fish_complete_directories "$value")
    end
    printf '%s\n' "$option"$offers
end

complete -c loadout -f -a '(__loadout_complete)'
