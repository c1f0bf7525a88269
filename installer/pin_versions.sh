#!/usr/bin/env bash
# Records the versions in .venv as the tested ones. Run it after the tests pass on an upgrade.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

by_hand=$(sed -n '/^# Kept by hand/,$p' installer/constraints.txt)
mapfile -t excluded < <(sed -n 's/^\([[:alnum:]_.-]*\)==.*/--exclude=\1/p' <<<"$by_hand")
# Without its local suffix, such as +cpu, a version fits every build of that release.
pins=$(.venv/bin/python -m pip list --format freeze --exclude desktop-agent --exclude pip "${excluded[@]}" | sed 's/+.*//')
printf '%s\n' "# The tested versions, written by installer/pin_versions.sh." "$pins" "$by_hand" >installer/constraints.txt
.venv/bin/python installer/check_pins.py
