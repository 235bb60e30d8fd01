# shellcheck shell=bash
# Makes a game's project in a folder outside the checkout. $1 is the build folder.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"
build=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export INPUTD_SOCKET=$folder/socket
mkdir "$folder/game"
cp tests/package/consumer/CMakeLists.txt examples/{hello.cpp,c_client.c} "$folder/game"

# plays PROGRAM: it must jump when the recording does.
plays() {
    "$build/bin/inputd" --replay examples/demo/keyboard-and-mouse.evemu --speed 4 &
    timeout 30 "$1" >"$folder/output"
    wait $!
    grep -i jump "$folder/output"
}
