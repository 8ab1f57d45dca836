#!/usr/bin/env bash
# Builds dist/stopline/, a Linux bundle that needs no Python, and tries it on the sample.
# It runs on the glibc of the machine that built it, or a newer one. PYTHON names an environment to build from.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${PYTHON:-}" ]; then
    ./run --version
    PYTHON=.venv/bin/python
fi
"$PYTHON" -m pip install --quiet -c packaging/constraints.txt pyinstaller
"$PYTHON" -m PyInstaller --noconfirm --log-level WARN packaging/stopline.spec
cp packaging/{install.sh,stopline.desktop,stopline-mime.xml} resources/icons/stopline.svg dist/stopline/
"$PYTHON" packaging/licences.py >dist/stopline/LICENCES.md

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp resources/sample/{brief.md,vases_v001.png} "$scratch"
bundle=$PWD/dist/stopline/stopline
cd "$scratch"
export STOPLINE_HOME=$scratch
"$bundle" doctor
# The sample's first version is off its brief, so its audit must say "regenerate".
status=0
"$bundle" audit brief.md vases_v001.png || status=$?
[ "$status" = 1 ] || { echo "The bundle's audit exited with $status, not 1." >&2; exit 1; }
for format in html pdf xlsx; do "$bundle" export default.stopline --output "report.$format"; done
# A window that is still open when its time is up has started well.
status=0
QT_QPA_PLATFORM=offscreen timeout 15 "$bundle" default.stopline || status=$?
[ "$status" = 124 ] || { echo "The bundle's window exited with $status." >&2; exit 1; }
echo "Built and tried: $bundle"
