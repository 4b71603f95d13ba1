# Prints what a machine has, as name=value lines. Each look is light enough for a login node.
exec 2>/dev/null
for program in tar find xargs; do command -v $program >/dev/null || echo "lacks=$program"; done
command -v sha256sum >/dev/null || command -v shasum >/dev/null || echo lacks=sha256sum
echo "system=$(uname -sm)"
echo "cores=$(getconf _NPROCESSORS_ONLN)"
echo "memory=$(($(getconf _PHYS_PAGES) * $(getconf PAGESIZE)))"
echo "disk=$(df -Pk . | tail -n 1)"
echo "python=$(python3 -V)"
gpus=$(nvidia-smi --query-gpu=name,memory.total --format=csv,noheader) && sed 's/^/gpu=/' <<<"$gpus"
if [ -n "$with_slurm" ] && partitions=$(sinfo --noheader --exact --format='%P|%l|%D|%c|%m|%G'); then
  sed 's/^/partition=/' <<<"$partitions"
  sacct --noheader --allocations --starttime=now >/dev/null && echo accounting=yes
fi
true
