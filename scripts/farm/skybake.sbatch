#!/usr/bin/env bash
#SBATCH --job-name=skybake
#SBATCH --output=skybake-%A_%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
#
# Makes a sequence as a Slurm job array, one shard a task, into a folder that all nodes share:
#
#   sbatch --array=0-99 --cpus-per-task=4 skybake.sbatch render sky.json -o 'out/sky_####.png' --frames 9000
#
# A task that is requeued, or the whole array submitted again, makes only the missing frames.
# SKYBAKE is the program, if it is not on the PATH. SHARDS is the size of the whole array, for
# submitting only some of its tasks.
set -euo pipefail

task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=0-LAST}
export LP_NUM_THREADS=${LP_NUM_THREADS:-$SLURM_CPUS_ON_NODE}
exec "${SKYBAKE:-skybake}" "$@" --shard "$task/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}"
