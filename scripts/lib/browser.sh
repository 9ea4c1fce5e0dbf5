# shellcheck shell=bash
# A Chromium for the browser tests.

# Each is asked for its version, because Ubuntu's chromium-browser may be only a stub that points to a snap.
find_chromium() {
  local candidate
  for candidate in "$@"; do
    if [[ -n $(version_of "$candidate") ]]; then
      CHROMIUM=$(command -v "$candidate")
      export CHROMIUM
      return 0
    fi
  done
  return 1
}

playwright_chromium() {
  (cd "$ROOT" && node --input-type=commonjs --print 'require("@playwright/test").chromium.executablePath()')
}

# Exports CHROMIUM. Needs the npm packages.
ensure_chromium() {
  if [[ -n ${CHROMIUM:-} ]]; then
    find_chromium "$CHROMIUM" || die "CHROMIUM is set to $CHROMIUM, which does not run."
    return
  fi
  find_chromium chromium chromium-browser google-chrome /Applications/Chromium.app/Contents/MacOS/Chromium \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" && return
  find_chromium "$(playwright_chromium)" && return
  apt_install chromium && find_chromium chromium && return
  say "downloading Playwright's Chromium"
  within 300 playwright install --no-shell chromium >&2 && find_chromium "$(playwright_chromium)" && return
  die "the browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path."
}
