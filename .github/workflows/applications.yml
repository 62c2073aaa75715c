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
          - system: ubuntu-latest
            container: ubuntu:22.04  # its glibc, 2.35, is the oldest that the result will run on
            program: xvfb-run -a dist/wvstudio/wvstudio
          - system: windows-latest
            program: dist/wvstudio/wvstudio-cli.exe
          - system: macos-latest
            program: dist/wvstudio.app/Contents/MacOS/wvstudio-cli
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install what Python, Qt and the build need
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          # The runner's own Pythons need a later glibc, so one is fetched into an empty folder.
          echo "AGENT_TOOLSDIRECTORY=/opt/tools" >> "$GITHUB_ENV"
          apt-get update
          apt-get install -y binutils ca-certificates libexpat1 libsqlite3-0 libreadline8 \
            xvfb xauth libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 \
            libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 \
            libxcb-render-util0 libxcb-shape0 fonts-dejavu-core fonts-wqy-microhei
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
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
