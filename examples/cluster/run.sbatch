#!/usr/bin/env bash
# Usage, in a folder that every node sees and that holds luigi.cfg: sbatch run.sbatch EXPERIMENT WORKDIR
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --no-kill
set -euo pipefail

port=$((20000 + SLURM_JOB_ID % 10000))
luigid --port "$port" 2> luigid.log &
trap "kill $!" EXIT

srun --no-kill --kill-on-bad-exit=0 --cpus-per-task="$SLURM_CPUS_PER_TASK" \
    hybridmt run "$1" --workdir "$2" --workers 2 --scheduler-url "http://$(hostname):$port"
