#compdef loadout
# Completion of loadout for zsh. The program says what can come next.

_loadout() {
    local program=${(Q)words[1]/#\~\//$HOME/}
    local -a reply=("${(@f)$($program completion --suggest -- "${(@)words[2,CURRENT]}" 2>/dev/null)}")
    local -a described=("${(@)reply[2,-1]/ /:}")
    compset -P 1 '--*='
    case $reply[1] in
    words) _describe loadout described ;;
    files) _files ;;
    folders) _files -/ ;;
    esac
}

# From $fpath this file is the function's body; when sourced, it has to register itself.
if [[ $funcstack[1] == _loadout ]]; then
    _loadout "$@"
else
    compdef _loadout loadout
fi
