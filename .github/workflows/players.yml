# Builds the player for each system, and checks there that every golden replay gives its recorded hashes.
name: players

on: [push, pull_request, workflow_dispatch]

jobs:
  player:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, because a program needs at least the C library that it was built with.
          - { system: linux, image: ubuntu-22.04 }
          - { system: windows, image: windows-latest, rustflags: -C target-feature=+crt-static }
          - { system: macos, image: macos-latest }
    runs-on: ${{ matrix.image }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: matrix.system == 'linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev libudev-dev pkg-config
      - run: cargo build --release --locked --workspace --bins
      - name: Verify the golden replays, in the studio and in the player
        run: |
          target/release/backtick test content
          target/release/backtick verify replays/*.replay
          for replay in replays/*.replay; do target/release/backtick-player --headless --replay "$replay"; done
      - name: Ship the demo
        run: target/release/backtick ship content -o shipped --archive
      - uses: actions/upload-artifact@v4
        with:
          name: backtick-player-${{ matrix.system }}
          path: |
            target/release/backtick-player
            target/release/backtick-player.exe
      - uses: actions/upload-artifact@v4
        with:
          name: demo-${{ matrix.system }}
          path: |
            shipped/*.zip
            shipped/*.tar.gz
