#!/bin/bash
# Input beyond each stated limit is turned down with its cause, within 1.5 GB of address space and 20 s of CPU time.
source "$(dirname "$0")/common.sh"

capped() { (ulimit -v 1500000 -t 20 && taut "$@" --threads 1); }
repeat() { awk -v text="$1" -v count="$2" 'BEGIN { for (i = 0; i < count; ++i) printf "%s", text }'; }
beyond() { cat >"input.$2" && expect "$1" capped "${3:-check}" "input.$2" "${@:4}"; }

truncate -s 2G huge.mpr
expect 'at most 2\^30 bytes' capped check huge.mpr
echo "b - a in [$(repeat 9 100000)]" | beyond '18 digits' tcsp
echo "b - a in [$(repeat '(' 1000000)" | beyond '1000 deep' tcsp
printf 'b - a in [0.000000001]\nc - b in [100000000000]' | beyond '2\^60' tcsp
taut generate planted --size 3000 --pieces 1 | beyond 'at most 2000 points' tcsp tighten --all-pairs
echo "msc m; $(repeat 'p: opt begin;' 100000)" | beyond '200 deep' mpr
repeat 'mscdocument d;' 100000 | beyond '200 deep' mpr
echo "msc m; initial connect A; A: reference $(repeat '(' 100000)" | beyond '(200|1000) deep' mpr
echo 'msc m; p: loop <1000000000000> begin; action a; loop end; endmsc;' | beyond '500000 nodes' mpr check --property race-free
for level in $(seq 60); do
  echo "msc g$level; p: reference g$((level + 1)) seq g$((level + 1)); endmsc;"
done | cat - <(echo 'msc g61; p: action a; endmsc;') | beyond '500000 nodes' mpr
echo "msc m; p: par begin; $(repeat 'p: opt begin; action a; opt end;' 60) par; action b; par end; endmsc;" | beyond 'unknown.*par' mpr check --property race-free
printf '@startuml\n!while 1\na -> b\n!endwhile\n@enduml' | beyond '10000000 lines' puml
printf '@startuml\n!$s = "ab"\n!while 1\n!$s = $s + $s\n!endwhile\n@enduml' | beyond '268435456 bytes' puml
printf '@startuml\n%s\n@enduml' "$(repeat '!if 1\n' 100000)" | beyond '200 deep' puml
printf '@startuml\n!$a = %s\n@enduml' "$(repeat '(' 1000000)" | beyond '200 deep' puml
repeat '(' 5000000 | beyond '1000000 deep' smt2
echo "(declare-const x Int) (assert (distinct $(repeat 'x ' 100000)))" | beyond '2000 operands' smt2
echo 'a.tcsp --define A=1..9999 --define B=1..9999' | beyond '1000000 values' suite batch --out out
