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
    local names=-f option=default
    case $kind in
    files) ;;
    folders) names=-d option=dirnames ;;
    *) return ;;
    esac
    # The bash 3.2 of macOS has no compopt, so there the names are listed here.
    compopt -o "$option" 2>/dev/null && return
    while IFS= read -r word; do
        [[ ! -d $word ]] || word+=/
        COMPREPLY+=("$(printf %q "$word")")
    done < <(compgen "$names" -- "$2")
}

complete -F _loadout loadout
