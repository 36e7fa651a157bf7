#!/usr/bin/env bash
# Installs the programs that the tests run, or says what to install. Run it as `make setup`,
# which puts .tools/bin on PATH. Each program is named as its Debian package is.
set -euo pipefail
cd "$(dirname "$0")/.."

programs=(gcc nodejs npm redis-server chromium-headless-shell nginx caddy docker-compose firefox-esr)
# WebKit is Safari on a Mac. Elsewhere it is WebKitGTK, which can't run without a display.
[ "$(uname)" = Darwin ] || programs+=(webkit2gtk-driver xvfb)

have() {
  case $1 in
    gcc) command -v "$(go env CC)" ;; # for the race detector
    nodejs) node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' ;;
    redis-server) redis-server --version | grep -E ' v=([7-9]|[1-9][0-9])\.' ;;
    chromium-headless-shell) command -v "${CHROMIUM:-$1}" || command -v chromium || command -v chromium-browser || command -v google-chrome ;;
    firefox-esr) command -v "${FIREFOX:-firefox-esr}" || command -v firefox ;;
    webkit2gtk-driver) command -v "${WEBKIT_DRIVER:-WebKitWebDriver}" ;;
    xvfb) command -v "${XVFB:-Xvfb}" ;;
    docker-compose) command -v docker-compose || docker compose version ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

# missing prints those of its arguments that aren't installed.
missing() {
  hash -r
  for program; do have "$program" || echo "$program"; done
}

from_debian() {
  local sudo=
  [ $# -gt 0 ] && command -v apt-get >/dev/null || return 0
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || { [ -t 0 ] && echo "Installing $* needs sudo." && sudo -v; } || return 0
    sudo=sudo
  fi
  echo "Installing with apt-get: $*"
  $sudo apt-get -qq update || true # one dead source needn't stop the rest
  # Nor need one unknown name: Ubuntu has no firefox-esr.
  set -- $(apt-cache show "$@" 2>/dev/null | awk '$1 == "Package:" && !seen[$2]++ { print $2 }')
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
    install --no-install-recommends "$@" >/dev/null || true # what is still missing is reported below
}

from_conda_forge() {
  command -v micromamba >/dev/null || return 0
  mkdir -p .tools/bin
  for package; do
    have "$package" && continue
    echo "Installing from conda-forge into .tools: $package"
    local prefix=$PWD/.tools/conda/$package commands=$package
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$package" || continue
    [ "$package" = nodejs ] && commands='node npm npx'
    for name in $commands; do
      rm -f ".tools/bin/$name"
      # Not a link: nginx finds its files from the path that it was run by.
      printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$prefix/bin/$name" >".tools/bin/$name"
      chmod +x ".tools/bin/$name"
    done
  done
}

advise() {
  echo "The tests need: $*. (Redis must be 7 or later, and Node.js 20 or later.)"
  if [ "$(uname)" = Darwin ]; then
    for program; do
      case $program in
        gcc) echo "  xcode-select --install" ;;
        nodejs | npm) echo "  brew install node" ;;
        redis-server) echo "  brew install redis" ;;
        chromium-headless-shell)
          echo "  brew install --cask google-chrome"
          echo "  export CHROMIUM='/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'"
          ;;
        firefox-esr)
          echo "  brew install --cask firefox"
          echo "  export FIREFOX=/Applications/Firefox.app/Contents/MacOS/firefox"
          ;;
        *) echo "  brew install $program" ;;
      esac
    done | uniq
    echo "  safaridriver --enable    # once, to let the tests drive Safari"
  else
    echo "  On Debian or Ubuntu: sudo apt-get install $*"
    case " $* " in *' chromium-headless-shell '*) echo "  Any Chromium or Chrome will do, on PATH or named by CHROMIUM." ;; esac
    case " $* " in *' firefox-esr '*) echo "  Any recent Firefox will do, on PATH or named by FIREFOX. Ubuntu's package is firefox." ;; esac
    case " $* " in *' webkit2gtk-driver '*) echo "  webkit2gtk-driver is WebKitGTK's WebKitWebDriver, with its MiniBrowser." ;; esac
    echo "  Elsewhere, or where those are too old, install micromamba or put them on PATH yourself."
  fi
  echo 'Then run make again. "go test ./..." needs none of them.'
}

if ! command -v go >/dev/null; then
  echo "Install Go $(awk '$1 == "go" { print $2 }' go.mod) or later from https://go.dev/dl/, then run make again." >&2
  exit 1
fi

# conda-forge goes first where Debian's build is years behind, and last where it spares us root.
from_conda_forge nodejs caddy docker-compose
from_debian $(missing "${programs[@]}")
from_conda_forge redis-server nginx

absent=$(missing "${programs[@]}")
if [ -n "$absent" ]; then
  advise $absent >&2
  exit 1
fi
