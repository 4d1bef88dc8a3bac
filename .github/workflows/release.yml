# Builds the packages for a version tag, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95.0"

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/other-systems.yml

  debian:
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: ./check
      - run: packaging/deb
      - uses: actions/upload-artifact@v4
        with:
          name: debian
          path: target/*.deb

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked --no-default-features
      - run: target/release/sonor.exe demo --json
      - run: 7z a sonor-windows.zip ./target/release/sonor.exe LICENSE
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: sonor-windows.zip

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: packaging/macos-app
      - run: target/Sonor.app/Contents/MacOS/sonor demo --json
      - run: ditto -c -k --keepParent target/Sonor.app sonor-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: sonor-macos.zip

  release:
    if: github.ref_type == 'tag'
    needs: [tests, debian, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
