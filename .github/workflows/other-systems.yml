# Runs the tests on Windows and macOS, without OpenCV and libheif.
name: Other systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, tools: choco install --no-progress ffmpeg imagemagick poppler }
          - { system: macos-latest, tools: brew install ffmpeg imagemagick poppler }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ matrix.tools }}
      - run: cargo test --release --locked --workspace --no-default-features --no-fail-fast -- --skip in_chromium
