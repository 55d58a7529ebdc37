#!/usr/bin/env bash
# engines.sh TOOL slurm|benchexec: runs the examples for other machines on the real engines. They need root,
# so CTest does not run them. docs/suite.md says what to install.
set -- "$(realpath "$1")" "$2"
script=$(realpath "$0")
# shellcheck source=../tool/harness.sh
source "${script%/*}/../tool/harness.sh"

# The cluster has namespaces of its own: no other host can reach it, and its daemons end with the test.
test_slurm() { unshare --net --uts --pid --fork --kill-child --mount-proc "$script" "$tool" cluster; }

start_cluster() {
  hostname localhost
  ip link set lo up
  # The resolver gives Slurm no IPv4 address on a host that has only 127.0.0.1.
  ip address add 127.0.0.2/8 dev lo
  chmod 755 .
  mkdir state spool
  cat >slurm.conf <<END
ClusterName=local
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
END
  export SLURM_CONF=$PWD/slurm.conf
  mungekey --create --keyfile munge.key
  munged --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" --pid-file "$PWD/munged.pid" \
    --log-file "$PWD/munged.log" --seed-file "$PWD/munged.seed"
  slurmctld -D >slurmctld.log 2>&1 &
  slurmd -D >slurmd.log 2>&1 &
  for _ in {1..60}; do
    [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]] && return
    sleep 1
  done
  fail 'the node did not come up'
}

test_cluster() {
  start_cluster
  cp -r "$checkout/examples" .
  export SUMMBV=$tool
  exits 0 examples/slurm/submit 3 'the results' examples/suite --timeout 60
  cat out.log
  has out.log '6 passed'
  has 'the results/shard-3.log' 'in shard 3/3'
  has 'the results/junit.xml' 'tests="6" failures="0" errors="0"'

  cp examples/parser/{fixed,buggy}.c
  exits 1 examples/slurm/submit 3 'the results' examples/suite --timeout 60
  has out.log '1 failed, 5 passed'
  has out.log '5 from the cache'
  scontrol --oneliner show jobs | grep -oE 'ArrayTaskId=[0-9]+|JobState=[A-Z]+' | paste - -
  scontrol shutdown
}

test_benchexec() {
  export PYTHONPATH=$checkout/examples/benchexec PYTHONDONTWRITEBYTECODE=1
  exits 0 benchexec "$PYTHONPATH/benchmark.xml" --tool-directory "${tool%/*}" --no-container --no-compress-results
  cat out.log
  grep -qE '^ *correct: +2$' out.log || fail 'not both results are correct'
  has out.log 'false(valid-free)'
  exits 0 table-generator results/*.default.xml --format csv --outputpath table
  has table/*.csv paths
}

"test_$2"
