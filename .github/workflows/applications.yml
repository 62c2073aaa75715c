# Builds the three downloads, and runs each one's self-check. It has never been run.
name: Applications

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: ubuntu-22.04  # the oldest, so that the result runs on later ones too
            program: xvfb-run -a dist/wvstudio/wvstudio
          - system: windows-latest
            program: dist/wvstudio/wvstudio-cli.exe
          - system: macos-latest
            program: dist/wvstudio.app/Contents/MacOS/wvstudio-cli
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install what Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libegl1 libgl1 libdbus-1-3 libfontconfig1 \
            libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 \
            libxcb-render-util0 libxcb-shape0 fonts-dejavu-core fonts-wqy-microhei
      - name: Build
        run: python packaging/run.py --app
      - name: Self-check
        run: ${{ matrix.program }} --self-check
      - name: Check that using it left the bundle whole
        if: runner.os == 'macOS'
        run: codesign --verify --deep --strict dist/wvstudio.app
      - uses: actions/upload-artifact@v4
        with:
          name: wvstudio-${{ runner.os }}
          path: dist/wvstudio-*
          if-no-files-found: error
          compression-level: 0
