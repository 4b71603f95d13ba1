# Runs one arm of a job: `bash job.sh ARM`, in the job's folder. It keeps to what bash 3.2 has.
# It leaves its facts, its results (named by their hashes) and their list in ARM/out.

job=$PWD
arm=$job/$1
out=$arm/out
project=$arm/project
store=$job/../../inputs
. ./settings.sh

# Whoever starts an arm a second time finds its folder.
mkdir "$arm" || exit 1
mkdir "$out" "$project" && cat inputs "arms/$1.inputs" >"$arm/inputs" || exit 1

fact() { printf '%s=%s\n' "$1" "$2" >>"$out/facts"; }

milliseconds() {
  local now=${EPOCHREALTIME:-$(date +%s)000000}
  now=${now//[.,]/}
  echo "${now%???}"
}

if command -v sha256sum >/dev/null; then hasher=sha256sum; else hasher='shasum -a 256'; fi
hash_of() {
  local line
  line=$($hasher <"$1") && printf %s "${line%% *}"
}

stopped=
child=
stop() {
  [ -n "$stopped" ] && return
  stopped=$1
  fact stopped "$1"
  [ -n "$child" ] || return
  kill -TERM -- "-$child"
  (sleep 10 && kill -KILL -- "-$child") >/dev/null 2>&1 &
  killer=$!
}
trap 'stop signal' TERM INT
trap 'stop timeout' ALRM
echo $$ >"$arm/pid"
[ -e "$job/cancelled" ] && stop signal

give_up() {
  fact fault "${1//$'\n'/ }"
  : >"$out/list"
  exit 1
}

describe_machine() {
  fact root "$(cd "$project" && pwd -P)"
  fact node "$(uname -n)"
  fact system "$(uname -s)"
  fact release "$(uname -r)"
  fact architecture "$(uname -m)"
  fact processor "$(sed -n '/^model name/{s/[^:]*: *//p;q;}' /proc/cpuinfo || sysctl -n machdep.cpu.brand_string)"
  fact cores "$(nproc || getconf _NPROCESSORS_ONLN)"
  fact memory "$(($(getconf _PHYS_PAGES) * $(getconf PAGESIZE)))"
  nvidia-smi --query-gpu=name --format=csv,noheader >"$arm/gpus" && sed 's/^/gpu=/' "$arm/gpus" >>"$out/facts"
} 2>/dev/null

# The hashes are checked here, and not on arrival, to spare the login node.
lay_out_inputs() {
  while IFS= read -r -d '' folder; do mkdir -p "$project/$folder"; done <"$job/folders"
  while IFS=' ' read -r -d '' hash how && IFS= read -r -d '' file; do
    [ -n "$stopped" ] && return
    [ -e "$store/$hash" ] || give_up "$file was removed from the machine before the job began."
    parent=$project/$file
    [ -d "${parent%/*}" ] || mkdir -p "${parent%/*}"
    { [ "$how" = link ] && ln "$store/$hash" "$project/$file" 2>/dev/null; } ||
      cat "$store/$hash" >"$project/$file" || give_up "$file could not be copied. The disk may be full."
    [ "$how" = program ] && chmod +x "$project/$file"
    found=$(hash_of "$project/$file") || continue
    [ "$found" = "$hash" ] && continue
    rm -f "$store/$hash"
    give_up "The machine's copy of $file was damaged. A retry sends it again."
  done <"$arm/inputs"
  # What the command writes must be newer than this, however coarse the file system's clock.
  touch "$arm/laid-out"
  until touch "$arm/tick" && [ "$arm/tick" -nt "$arm/laid-out" ]; do sleep 0.02 || sleep 1; done
}

# If this script is killed the command goes too, so that nothing runs on past its limit.
keep_time() {
  local end=$((SECONDS + seconds))
  while kill -0 $$; do
    [ "$SECONDS" -gt "$end" ] && kill -ALRM $$ && return
    sleep 1
  done
  kill -KILL -- "-$child"
}

run_command() {
  # Job control gives the command a process group, so that its children stop with it.
  set -m
  (
    # The user's line may set any variable, and conda's `activate` would take our arguments for its own.
    readonly benchtop_job=$job benchtop_arm=$1
    set --
    cd "$project/$start" && . "$job/setup.sh" || exit
    export BENCHTOP_PYTHON_LOG=$benchtop_job/$benchtop_arm/out BENCHTOP_PYTHON_ROOT=/ BENCHTOP_PYTHON_COPY_LIMIT=-1
    export PYTHONPATH=$benchtop_job/observer${PYTHONPATH:+:$PYTHONPATH} PYTHONUNBUFFERED=1
    command -v python3 >"$benchtop_job/$benchtop_arm/python"
    exec bash -c "$(cat "$benchtop_job/arms/$benchtop_arm.command")"
  ) </dev/null >"$arm/log" 2>&1 &
  child=$!
  [ -n "$stopped" ] && kill -TERM -- "-$child"
  if [ "$seconds" -gt 0 ]; then
    keep_time &
    watchdog=$!
  fi
  # A signal ends the wait, and not yet the command.
  while wait "$child"; code=$?; kill -0 "$child"; do :; done
  kill -KILL -- "-$child" ${watchdog:+"-$watchdog"} ${killer:+"-$killer"}
  child=
  set +m
} 2>/dev/null

list_results() {
  while IFS=' ' read -r -d '' hash how && IFS= read -r -d '' file; do
    if [ ! "$project/$file" -nt "$arm/laid-out" ]; then rm -f "$project/$file"
    elif [ "$project/$file" -ef "$store/$hash" ]; then rm -f "$store/$hash"
    fi
  done <"$arm/inputs"
  cd "$project" || return
  find . -name __pycache__ -prune -o \( -type f -o -type l \) -print0 >"$arm/found"
  count=0
  while IFS= read -r -d '' file; do
    count=$((count + 1))
    if [ "$count" -gt "$max_files" ]; then fact unlisted 1 && break; fi
    if [ ! -L "$file" ] && hash=$(hash_of "$file") && { [ -e "$out/$hash" ] || mv "$file" "$out/$hash"; }; then
      printf '%s\0%s\0' "$hash" "${file#./}"
    else
      printf '\0%s\0' "${file#./}"
    fi
  done <"$arm/found" >"$arm/list"
  mv "$arm/list" "$out/list"
}

describe_machine
lay_out_inputs
if [ -n "$stopped" ]; then
  : >"$out/list"
  exit 143
fi
fact started "$(milliseconds)"
run_command "$1"
fact ended "$(milliseconds)"
fact exit "$code"
trap '' TERM INT ALRM
[ -s "$out/python.log" ] && "$(cat "$arm/python")" -I "$job/packages.py" "$out/python.log" >"$out/packages" 2>/dev/null
list_results
exit "$code"
