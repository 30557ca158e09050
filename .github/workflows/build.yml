name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile default "$RUSTUP_TOOLCHAIN"
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  # Every test that needs no window, since locks, renames and paths differ between systems.
  headless:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-default-features --no-fail-fast

  # Nothing else compiles the window for these two.
  window:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile default "$RUSTUP_TOOLCHAIN"
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --features sound -- -D warnings
