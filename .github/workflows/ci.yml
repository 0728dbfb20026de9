name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, backend: vulkan }
          - { os: windows-2025, backend: dx12 }
          - { os: macos-15, backend: metal }
    env:
      TETRIS3D_TEST_BACKEND: ${{ matrix.backend }}
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - name: Install the oldest Rust that is supported
        run: |
          . scripts/lib.sh
          rustup toolchain install "$(manifest rust-version)" --profile minimal --component clippy,rustfmt
          rustup default "$(manifest rust-version)"
      - uses: Swatinem/rust-cache@v2
      - name: Install an X server and software drivers
        if: runner.os == 'Linux'
        run: |
          . scripts/lib.sh
          need_x11
      - name: Lint
        run: |
          cargo fmt --check
          cargo clippy --locked --all-targets --all-features -- -D warnings
          cargo clippy --locked --all-targets --no-default-features -- -D warnings
      - name: Test
        run: cargo test --locked
      - name: Draw the reference images
        run: cargo test --locked --example cubes --test images -- --ignored
      - name: Play in a real window
        if: runner.os == 'Linux'
        run: |
          . scripts/lib.sh
          need_keyboards
          start_xvfb
          cargo test --locked --test window -- --ignored --test-threads 1
      - name: Benchmark
        run: |
          for scene in wall game; do
            cargo run --locked --release -- bench --scene "$scene" --frames 30 --backend "$TETRIS3D_TEST_BACKEND" --json
          done | tee target/bench.jsonl
      - uses: actions/upload-artifact@v5
        with:
          name: bench-${{ matrix.os }}
          path: target/bench.jsonl

  package:
    name: Package on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux binary needs a glibc as new as its builder's: 2.35 in this container, and 2.39 on the runner.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: windows-2025, container: "" }
          - { os: macos-15, container: "" }
    container: ${{ matrix.container }}
    steps:
      - name: Install Git and rustup in the container
        if: matrix.container != ''
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl git zstd
          git config --global --add safe.directory '*'
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - name: Install the oldest Rust that is supported
        run: |
          . scripts/lib.sh
          rustup toolchain install "$(manifest rust-version)" --profile minimal
          rustup default "$(manifest rust-version)"
      - uses: Swatinem/rust-cache@v2
      - name: Package
        run: scripts/package
      - name: Install and play the packages
        if: runner.os == 'Linux'
        run: scripts/check-install
      - uses: actions/upload-artifact@v5
        with:
          name: tetris3d-${{ matrix.os }}
          path: target/packages/
          if-no-files-found: error
