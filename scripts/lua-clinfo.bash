# Bash completion for lua-clinfo.

_lua_clinfo() {
  local word=$2 previous=$3
  local options="--human --raw --amd --json --list -l --prop --device -d --all-props -a --always-all-props -A
    --offline --null-platform --select --rank --measure --exec --bench --doctor --require --diff --from --timeout
    --help -h -? --version -v"
  local terms="gpu cpu accelerator custom discrete integrated fp64 fp16 images"

  # After --exec stand a program and its own arguments.
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD-1} " == *" --exec "* ]] && previous=--from
  ((COMP_CWORD > 2)) && [[ ${COMP_WORDS[COMP_CWORD - 2]} == --diff ]] && previous=--diff
  [[ $previous == --rank && $word == -* ]] && previous=
  COMPREPLY=()
  case $previous in
    --from | --diff)
      compopt -o filenames
      mapfile -t COMPREPLY < <(compgen -f -- "$word")
      ;;
    --exec) mapfile -t COMPREPLY < <(compgen -c -- "$word") ;;
    --select | --rank | --require) mapfile -t COMPREPLY < <(compgen -W "$terms" -- "$word") ;;
    --prop | --device | -d | --timeout) ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word") ;;
  esac
}

complete -F _lua_clinfo lua-clinfo
