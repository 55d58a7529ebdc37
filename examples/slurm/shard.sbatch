#!/usr/bin/env bash
#SBATCH --job-name=summbv
# sbatch --array=1-N shard.sbatch N RESULTS DIR... [OPTIONS]
#
# One task of a job array runs one shard of a suite, on the cores that Slurm gave it. N is spelled out, so that
# some tasks of the array can be submitted again alone.
set -euo pipefail
exec "${SUMMBV:-summbv}" suite "${@:3}" --quiet --results "$2" \
  --shard "$SLURM_ARRAY_TASK_ID/$1" --jobs "${SLURM_CPUS_PER_TASK:-1}"
