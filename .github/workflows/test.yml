# The README's test command and the desktop's tests on three systems, and the Windows installer. `.ci/run` has the slower checks.
# Only Linux tests the window: these Windows machines have no OpenGL 2.1, and the tests cannot work a Mac's mouse.
# Ubuntu is pinned, because a newer one may have dropped a package that .ci/packages.txt names.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install what the window tests need
        if: runner.os == 'Linux'
        run: sudo apt-get update && xargs -a .ci/packages.txt sudo apt-get install -y --no-install-recommends
      - run: uv run pytest
      - run: uv run pytest -m "slow and desktop"

  installer:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y nsis binutils
      - run: uv run python -m tools.windows.installer
      - uses: actions/upload-artifact@v4
        with:
          name: windows-installer
          path: dist/*.exe
          if-no-files-found: error
