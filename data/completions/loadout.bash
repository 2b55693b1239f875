# shellcheck shell=bash
# Completion of loadout for bash. The program says what can come next.

_loadout() {
    local word words=() kind
    # Bash makes three words of --name=value.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        [[ $word == = ]] || words+=("$word")
    done
    [[ ${COMP_WORDS[COMP_CWORD]} != = ]] || words+=('')

    COMPREPLY=()
    {
        read -r kind
        while read -r word _; do
            [[ $word != "$2"* ]] || COMPREPLY+=("$word")
        done
    } < <("${1/#\~\//$HOME/}" completion --suggest -- "${words[@]}" 2>/dev/null)
    case $kind in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    esac
}

complete -F _loadout loadout
