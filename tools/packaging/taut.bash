# Completion for bash, and for zsh after `bashcompinit`. Options come from `--help`, so they are never out of date.
_taut() {
  local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --property) choices="proper consistent weakly-consistent race-free requirements acyclic fifo deadlock-free
                         livelock-free local-choice bounded realizable error-free reception-complete overflow-free
                         never-stuck all-executable unambiguous periodic" ;;
    --method) choices="learning backtracking path-consistency paths zones unfolding whole" ;;
    --policy) choices="random maximal minimal lazy: active:" ;;
    --format) choices="mpr msc z120 mmd puml mscgen tcsp smt2 tck fsm lc csp" ;;
    --expect) choices="holds fails refused unknown" ;;
    generate) choices="planted scattered dtp job-shop chart protocol tangle suite" ;;
  esac
  if ((COMP_CWORD == 1)); then
    choices="check tighten explain sweep draw explore unfold project schedule batch report smt export generate
             --help --version"
  elif [[ $word == -* ]]; then
    choices=$(taut "$command" --help 2>/dev/null | grep -oE '^  (-.,)?--[a-z-]+' | grep -oE -e '--[a-z-]+')
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _taut taut
