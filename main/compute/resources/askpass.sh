#!/bin/sh
# What ssh runs to ask a question. Both ways are named pipes, so an answer is never in a file, an argument or a variable
# of the environment. An answer starts with "=", and anything else gives up.
[ "$SSH_ASKPASS_PROMPT" = none ] && exit 0
if [ -n "$BENCHTOP_ASKED" ]; then
  # Nobody is there to answer. Left alive, ssh would try an empty password.
  : >"$BENCHTOP_ASKED"
  kill "$PPID"
  exit 1
fi
printf '%s\0' "$1" >"$BENCHTOP_ASKPASS/prompts"
IFS= read -r answer <"$BENCHTOP_ASKPASS/answers"
case $answer in
=*) printf '%s\n' "${answer#=}" ;;
*) exit 1 ;;
esac
