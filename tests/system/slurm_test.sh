#!/bin/bash
# A job array on a real Slurm of one node, on the loopback of a network of its own. One task is killed on the way.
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
NodeName=$node NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=$node Default=YES
END
slurmctld
slurmd
eventually 'sinfo -h -o %t 2>/dev/null | grep -q idle'

taut generate chart --size 6 --count 60 --out suite
taut generate dtp --size 300 >suite/chart-3-hard.tcsp
read -r array _ < <("$source_folder/tools/taut-slurm" 3 night --cpus-per-task=1 -- suite --time-limit 8)

eventually 'grep -qs hard.tcsp night/*.plan'
stem=$(basename "$(grep -l hard.tcsp night/*.plan)" .plan)
task=$(cut -d- -f2 <<<"$stem")
eventually "[[ -s night/$stem.jsonl ]]"
pkill -9 -f "taut batch --out $work/night --shard $task/3"
expect "INCOMPLETE: .*$stem is unfinished|INCOMPLETE: missing" taut report night

# Slurm would let a requeued job wait for two minutes. It must wait a little, or its new credential counts as revoked.
eventually "squeue -h -j ${array}_$task -o %T | grep -q PENDING"
sleep 3
eventually "scontrol update JobId=${array}_$task StartTime=now"
eventually '[[ -z $(squeue -h) ]]'

expect '^61 problems solved: 60 hold, 0 fail, 0 refused, 1 unknown' cat night/report.txt ||
  { tail night/logs/* controller.log node.log >&2; exit 1; }
expect 'to solve, [1-9][0-9]* solved before' cat "night/logs/shard-$task.log"
expect '^61$' grep -c . <(cat night/*.jsonl)
expect '"threads":"1"' grep hard.tcsp night/*.jsonl
expect 'tests="61"' cat night/report.xml
