#!/bin/sh
# Plans every unit below the working folder, and checks the plans together, so that a name which two units claim is found.
# Arguments go to `tfclash check`, and the exit status is its own.
set -eu

# Plans hold secrets, and an old one would be checked as if it were current, so the folder is new and does not stay.
plans=.tfclash-plans
mkdir "$plans" || exit 2
trap 'rm -rf "$plans"' EXIT
trap 'exit 2' HUP INT TERM

terragrunt run --all --non-interactive --json-out-dir "$PWD/$plans" -- plan -input=false >&2 || exit 2
tfclash check "$@" "$plans"
