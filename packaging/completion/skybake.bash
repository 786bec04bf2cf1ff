# shellcheck shell=bash
# The program itself says what may come next.
_skybake() {
  local offer quoted
  COMPREPLY=()
  while IFS= read -r offer; do
    if [[ $offer == :files ]]; then
      compopt -o filenames
      mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2" || true)
    elif [[ ${COMP_LINE:0:COMP_POINT} != *= ]]; then
      if [[ $offer == *[.=] ]]; then compopt -o nospace; fi
      printf -v quoted %q "$offer"
      COMPREPLY+=("$quoted")
    fi
  done < <("$1" complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _skybake skybake
