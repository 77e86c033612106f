#!/bin/sh
# Runs a command with loopback as its only network, so that no client under test can reach a real service.
[ "$(id -u)" = 0 ] || as_root=--map-root-user
exec unshare --net $as_root sh -c 'ip link set lo up && exec "$@"' sh "$@"
