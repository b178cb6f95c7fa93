# shellcheck shell=bash
# Completion for referee and player. It reads their --help, so it is never out of date.

# _referee_rows HEADING COMMAND...: the first word of each row under that heading of the help.
_referee_rows() {
    "${@:2}" --help 2>/dev/null | sed -n "/^$1:/,/^\$/s/^  \([a-z][a-z-]*\).*/\1/p"
}

_referee() {
    local program=$1 typed=$2 words=() command=()
    [[ $COMP_CWORD -gt 1 && ${COMP_WORDS[1]} =~ ^[a-z-]+$ ]] && command=("${COMP_WORDS[1]}")
    if [[ $typed == -* ]]; then
        mapfile -t words < <("$program" "${command[@]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ $COMP_CWORD == 1 && $program == *player ]]; then
        words=(new study human)
    elif [[ $COMP_CWORD == 1 ]]; then
        mapfile -t words < <(_referee_rows Commands "$program")
    elif [[ $3 == --game ]] || { [[ $COMP_CWORD == 2 ]] &&
        "$program" "${command[@]}" --help 2>/dev/null | grep -q "^Usage: .* ${command[*]} GAME"; }; then
        mapfile -t words < <(_referee_rows Games "${program/%player/referee}")
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words[*]}" -- "$typed")
}

complete -o default -F _referee referee player
