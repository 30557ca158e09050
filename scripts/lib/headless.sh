# Sourced by scripts that need a fast command line: sets OMENFALL to a release build with no window,
# unless it names a binary already, and gives it an empty user folder.

if [[ -z ${OMENFALL:-} ]]; then
    cargo build --locked --release --no-default-features
    OMENFALL=${CARGO_TARGET_DIR:-$PWD/target}/release/omenfall
fi
OMENFALL_HOME=$(mktemp -d)
trap 'rm -rf "$OMENFALL_HOME"' EXIT
export OMENFALL OMENFALL_HOME
