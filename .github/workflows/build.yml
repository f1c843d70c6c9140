name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the package runs on the most systems.
          - { os: ubuntu-22.04, format: deb, package: "*.deb" }
          - { os: windows-latest, format: nsis, package: "*-setup.exe" }
          - { os: macos-latest, format: dmg, package: "*.dmg" }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - name: Lint and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked
      - name: Package
        run: |
          cargo install cargo-packager --version "^0.11" --locked
          cargo packager --release --formats ${{ matrix.format }}
      - uses: actions/upload-artifact@v4
        with:
          name: oddsmith-${{ matrix.format }}
          path: target/packages/${{ matrix.package }}
          if-no-files-found: error
