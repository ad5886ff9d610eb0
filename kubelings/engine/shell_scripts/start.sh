# Starts the shell in "$@" with the user's start-up files and, if they never hand back, without.
#
# They are read with no standard input, so a shell or tmux that they start ends at once. Our own
# start-up file reads them only if KUBELINGS_STARTER is set, and signals it when all is in place.
[ -t 0 ] && [ -t 2 ] || exec "$@"
[ -z "${SHELL-}" ] || [ "${SHELL##*/}" = "${1##*/}" ] ||
  echo "This is ${1##*/}, since kubelings cannot set up ${SHELL##*/}." >&2
is_ready=
trap 'is_ready=yes' USR1
trap : INT
KUBELINGS_STARTER=$$ "$@"
code=$?
[ -z "$is_ready" ] || exit "$code"
echo "Your start-up files end or replace the shell, or lock its settings, so it runs without them." >&2
echo "To use another shell here, name it in SHELL." >&2
exec "$@"
