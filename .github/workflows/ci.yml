name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false # the tests' sample files must keep their bytes
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: setup.cfg
      # On Windows and macOS, the tests that draw skip themselves if the runner has no OpenGL.
      - run: python packaging/bootstrap.py test

  package:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        # All three freeze on Linux. A Mac package cannot be run there, so it goes unchecked.
        build: [linux --check, windows --check, macos]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python packaging/build.py ${{ matrix.build }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: desktop ${{ matrix.build }}
          path: dist/

  android-check:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    runs-on: ubuntu-latest
    container: python:3.13-bookworm # the check unpacks Debian's arm64 packages
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: python packaging/build.py android --check
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: android --check
          path: dist/

  android:
    needs: android-check
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - name: Fetch Panda3D's development wheels
        env:
          PIP_INDEX_URL: https://archive.panda3d.org/
          PIP_FIND_LINKS: ${{ vars.PANDA3D_WHEELS }}
        run: |
          fetch() { python -m pip download --pre --no-deps --only-binary=:all: --dest=build/engine "$@"; }
          fetch --platform=android_arm64 "panda3d>=1.11.0.dev0,<1.12"
          # The tools are best from the same build as the libraries that they pack.
          same="panda3d==$(basename build/engine/*.whl | cut -d- -f2)"
          fetch "$same" || fetch "panda3d>=1.11.0.dev0,<1.12"
          fetch --platform=android_x86_64 "$same" || echo "::notice::With no x86_64 wheel, the bundle is for Arm alone."
      - run: python packaging/build.py android --wheels build/engine
      - name: Make an APK, signed with a key that is then thrown away
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download 1.18.2 --repo google/bundletool --pattern "*.jar" --output build/bundletool.jar
          keytool -genkeypair -keystore build/trial.keystore -storepass android -alias trial \
            -keyalg RSA -validity 10000 -dname "CN=LateBrake trial"
          bundle=$(echo dist/*.aab)
          java -jar build/bundletool.jar build-apks --mode=universal --bundle="$bundle" --output=build/game.apks \
            --ks=build/trial.keystore --ks-pass=pass:android --ks-key-alias=trial
          unzip -p build/game.apks universal.apk > "${bundle%.aab}.apk"
      - uses: actions/upload-artifact@v4
        with:
          name: android
          path: dist/

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: desktop *
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/latebrake-*
        env:
          GH_TOKEN: ${{ github.token }}
