# Bash completion for summbv. The commands, the options and their values come from the tool's own --help.
# shellcheck shell=bash

_summbv() {
  local tool=${1/#\~/$HOME} current=$2 previous=$3 commands command=validate options value words
  commands=$("$tool" --help 2>/dev/null | sed -n '1,/^Commands/!s/^  \([a-z]*\) .*/\1/p')
  ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && command=${COMP_WORDS[1]}
  # Each line is an option, and the name of its value if it takes one.
  options=$("$tool" "$command" --help 2>/dev/null | sed -n 's/^  \(-[^ ]*\( [^ ]\+\)\?\) .*/\1/p')

  # Bash makes three words of --option=value.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $previous == -* ]] &&
    value=$(awk -v typed="$previous" '{ sub(/^-+/, "", typed); sub(/^-+/, "") } $1 == typed { print $2 }' <<<"$options")

  COMPREPLY=()
  if [[ $current == -* ]]; then
    words=$(cut -d ' ' -f 1 <<<"$options")
  elif ((COMP_CWORD == 1)); then
    words=$commands
  elif [[ $value == DIR* ]]; then
    compopt -o dirnames 2>/dev/null
  elif [[ $value == *\|* && $value != FILE* ]]; then
    words=${value//[][|]/ }
  else
    compopt -o default 2>/dev/null
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _summbv summbv
