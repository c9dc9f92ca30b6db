#!/bin/bash
# Job arrays on a real Slurm of one node, on the loopback of a network of its own.
if ((EUID != 0)); then
  echo "Slurm needs root" >&2
  exit 77
fi
[[ ${1:-} == --isolated ]] || exec unshare --net --pid --fork --kill-child --mount-proc "$0" --isolated
source "$(dirname "$0")/common.sh"

ip link set lo up
# Without a second address, the resolver takes the machine for one that has no IPv4.
ip address add 127.0.0.2/8 dev lo
node=$(hostname -s)
mkdir state spool
head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
chmod 755 .
munged --force --key-file="$work/munge.key" --socket="$work/munge" --pid-file="$work/munge.pid" \
  --log-file="$work/munge.log" --seed-file="$work/munge.seed"
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/controller.pid
SlurmdPidFile=$work/node.pid
SlurmctldLogFile=$work/controller.log
SlurmdLogFile=$work/node.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
MpiDefault=none
MinJobAge=3600
NodeName=$node NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=$node Default=YES
END
slurmctld
slurmd
eventually 'sinfo -h -o %t 2>/dev/null | grep -q idle'

state_of() { squeue -h --states=all -j "$1" -o %T; }
# Runs `taut-slurm` by a relative path.
submit() { read -r array report < <(./taut-slurm "$@"); }
drain() { eventually '[[ -z $(squeue -h) ]]'; }
holder_of_journal() { lslocks --noheadings --raw --output PID,PATH | awk -v end="$1" 'index($2, end) { print $1 }'; }
ln -s "$source_folder/tools/taut-slurm" .

# Slurm gives the array's own number to its last task. That task gets the hard problem, and is killed.
taut generate chart --size 6 --count 60 --out suite
task=2 stem=shard-2-of-3
mkdir probe
for number in $(seq 100); do
  hard=chart-3-hard-$number.tcsp
  touch "probe/$hard"
  taut batch "probe/$hard" --out probed --shard $task/3 >/dev/null 2>&1 || break
done
taut generate dtp --size 300 >"suite/$hard"
submit 3 night --cpus-per-task=1 --export=NONE -- suite --time-limit 8

eventually "[[ -s night/$stem.jsonl && \$(state_of ${array}_0) == COMPLETED && \$(state_of ${array}_1) == COMPLETED ]]"
expect "^$array\$" squeue -h -j "${array}_$task" -o %A
kill -9 "$(holder_of_journal "night/$stem.jsonl")"
expect "INCOMPLETE: $stem is unfinished" taut report night

# Slurm would let a requeued job wait for two minutes. It must wait a little, or its new credential counts as revoked.
eventually "[[ \$(state_of ${array}_$task) == PENDING ]]"
for other in 0 1; do expect '^COMPLETED$' state_of "${array}_$other"; done
sleep 3
eventually "scontrol update JobId=${array}_$task StartTime=now"
drain

expect '^61 problems solved: 60 hold, 0 fail, 0 refused, 1 unknown' cat night/report.txt ||
  { tail night/logs/* controller.log node.log >&2; exit 1; }
expect '^COMPLETED$' state_of "${array}_$task"
expect 'to solve, [1-9][0-9]* solved before' cat "night/logs/shard-$task.log"
expect '^61$' grep -c . <(cat night/*.jsonl)
expect '"threads":"1"' grep "$hard" night/*.jsonl
expect 'tests="61"' cat night/report.xml

# One problem in parts. A task is killed in the middle of its own, and until it is back nothing is concluded.
taut generate dtp --size 64 --constraints 448 >hard.tcsp
taut split hard.tcsp --parts 12 --out parts
submit 3 joined --cpus-per-task=1 -- parts
task=1 stem=shard-1-of-3
until victim=$(holder_of_journal "joined/$stem.jsonl") && [[ -n $victim ]]; do
  [[ $(state_of "${array}_$task") != COMPLETED ]]
done
kill -9 "$victim"
eventually "[[ \$(state_of ${array}_$task) == PENDING && \$(state_of ${array}_0) == COMPLETED &&
  \$(state_of ${array}_2) == COMPLETED ]]"
expect '^\{"format":1,"file":"hard.tcsp","verdict":"unknown"' taut report joined --json
sleep 3
eventually "scontrol update JobId=${array}_$task StartTime=now"
drain
expect '^1 problem solved: 0 hold, 1 fails' cat joined/report.txt
answer() { sed 's/,"statistics".*//'; }
cmp <(taut report joined --json | answer) <(taut check hard.tcsp --json | answer)

# The first task's solution leaves the others nothing to search.
printf '%s - a in [1]+[3]\n' b c d >free.tcsp
taut split free.tcsp --parts 6 --out free
submit 3 found --array=0-2%1 -- free
drain
expect '^1 problem solved: 1 holds' cat found/report.txt
expect '^2$' grep -c '"microseconds":0,' found/shard-2-of-3.jsonl
expect '^COMPLETED$' state_of "$report"

# A task that cannot do its work fails. One that has found a bad file has done its work.
mkdir small
echo 'b - a in [1,2]' >small/good.tcsp
echo 'b - a' >small/bad.tcsp
submit 1 mistyped -- smal
drain
expect '^FAILED$' state_of "${array}_0"
submit 1 refused -- small
drain
expect '^COMPLETED$' state_of "${array}_0"
expect '^FAILED$' state_of "$report"

rm small/bad.tcsp
mkdir elsewhere
reports=()
for options in '-a 0-1%1 -D elsewhere' '-a0-1 -Delsewhere' '--array 0-1 --chdir /' '--arr=0-1 --chdir=/ --export NIL'; do
  read -ra words <<<"$options"
  submit 2 "spelled-${#reports[@]}" "${words[@]}" -- small
  reports+=("$report")
done
drain
for index in "${!reports[@]}"; do
  expect '^1 problem solved: 1 holds' cat "spelled-$index/report.txt"
  expect '^N/A COMPLETED$' squeue -h --states=all -j "${reports[index]}" -o '%K %T'
done
expect 'good.tcsp.*"picture"' cat spelled-0/report.html
