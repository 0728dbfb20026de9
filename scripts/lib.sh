# shellcheck shell=bash
# What the scripts share. Source it. It sets `root` and `target_dir` and takes over the EXIT trap: use `at_exit`.
# It keeps to bash 3.2, which is what macOS has.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target_dir=${CARGO_TARGET_DIR:-$root/target}
case $target_dir in
  /* | [A-Za-z]:*) ;;
  *) target_dir=$PWD/$target_dir && export CARGO_TARGET_DIR=$target_dir ;;
esac

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

# manifest KEY: a string from the [package] table of Cargo.toml.
manifest() { sed -n "s/^$1 = \"\(.*\)\".*/\1/p" "$root/Cargo.toml" | head -n 1; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    die "this needs root and there is no sudo; run as root: $*"
  fi
}

# at_exit COMMAND: evaluates COMMAND when the script ends, however it ends. The last one given runs first.
exit_commands=()
at_exit() {
  exit_commands+=("$*")
  trap run_exit_commands EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM
}

run_exit_commands() {
  local status=$? index
  for ((index = ${#exit_commands[@]} - 1; index >= 0; index--)); do
    eval "${exit_commands[index]}" || true
  done
  exit "$status"
}

has_ended() { ! kill -0 "$1" 2>/dev/null; }

# stop PID: ends a process that this script started, and waits for it.
stop() {
  kill "$1" 2>/dev/null || true
  wait_for 10 has_ended "$1" || kill -KILL "$1"
  wait "$1" 2>/dev/null || true
}

# make_scratch: sets `scratch` to a folder that is removed at exit.
make_scratch() {
  [ -z "${scratch_made:-}" ] || return 0
  scratch=$(mktemp -d)
  scratch_made=yes
  at_exit "rm -rf $(printf %q "$scratch")"
}

# wait_for SECONDS COMMAND...: tries COMMAND until it succeeds, and fails if it never does.
wait_for() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@"; do
    [ "$SECONDS" -lt "$deadline" ] || return 1
    sleep 0.1
  done
}

# need PACKAGE...: installs the missing ones on Debian and Ubuntu. Elsewhere it names them and carries on.
need() {
  if ! have apt-get || ! have dpkg-query; then
    say "This needs what Debian calls: $*. If something is missing, install your system's equivalent."
    return
  fi
  local package installed missing=()
  # A renamed package, such as libasound2t64, provides its old name.
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed//p' | tr ',\n' '  ')
  for package in "$@"; do
    [[ "$installed " == *" $package "* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing ${missing[*]}"
  # One unreachable source fails the update, though the packages may well come from another.
  as_root apt-get update -qq >&2 || say "apt-get update failed; trying with the lists that are there."
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    die "could not install ${missing[*]}; install them yourself and run this again"
}

# need_rust: checks for a new enough cargo, and for the C compiler that links, and that builds the cryptography.
need_rust() {
  local wanted found
  wanted=$(manifest rust-version)
  # rustup's folder is not on the path until the next login.
  have cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  found=$(cargo --version 2>/dev/null) || die "Rust $wanted or later is needed; install it from https://rustup.rs"
  found=${found#cargo }
  found=${found%% *}
  if [ "$(printf '%s\n' "$wanted" "$found" | sort -t . -k 1,1n -k 2,2n -k 3,3n | head -n 1)" != "$wanted" ]; then
    die "Rust $wanted or later is needed, and this is $found; run 'rustup update', or install it from https://rustup.rs"
  fi
  case $(uname -s) in
    Linux)
      have cc || need gcc libc6-dev
      have cc || die "The build needs a C compiler; install gcc or clang"
      ;;
    Darwin) xcode-select -p >/dev/null 2>&1 || die "The build needs a C compiler; run 'xcode-select --install'" ;;
  esac
}

# start_xvfb: points DISPLAY at a private X server, which is stopped at exit.
start_xvfb() {
  have Xvfb || die "Xvfb is missing; install it (Debian: xvfb)"
  make_scratch
  rm -f "$scratch/display"
  # Without -noreset the server forgets its keyboard layout, and drops new clients, whenever the last one leaves.
  Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1920x1200x24 3>"$scratch/display" >"$scratch/xvfb.log" 2>&1 &
  at_exit "stop $!"
  wait_for 30 test -s "$scratch/display" || die "Xvfb did not start: $(cat "$scratch/xvfb.log")"
  DISPLAY=:$(cat "$scratch/display")
  export DISPLAY
  unset WAYLAND_DISPLAY WAYLAND_SOCKET
  # Mesa complains on standard error without one.
  export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$scratch}
}

# expect_small FILE: the limit for a package's stripped binary.
expect_small() {
  local bytes=$(($(wc -c <"$1")))
  say "${1##*/} is $bytes bytes"
  [ "$bytes" -lt 30000000 ] || die "${1##*/} is over the limit of 30 MB; find the dependency or asset that has grown"
}

host_triple() { rustc -vV | sed -n 's/^host: //p'; }

cache_dir=${XDG_CACHE_HOME:-$HOME/.cache}/tetris3d

# cargo_for TRIPLE COMMAND ARGUMENT...: runs a cargo command for another target, getting its standard library first.
cargo_for() {
  local triple=$1 command=$2 version prefix library
  shift 2
  version=$(rustc --version | cut -d ' ' -f 2 | cut -d . -f 1,2)
  prefix=$cache_dir/rust-src-$version
  library=$prefix/lib/rustlib/src/rust/library
  if [ "$triple" = x86_64-pc-windows-gnu ] && [ "$(uname -s)" = Linux ]; then
    need gcc-mingw-w64-x86-64
  fi
  if [ -d "$(rustc --print sysroot)/lib/rustlib/$triple" ] ||
    { [ ! -d "$library" ] && have rustup && rustup target add "$triple"; }; then
    cargo "$command" --target "$triple" "$@"
    return
  fi
  if [ ! -d "$library" ]; then
    have micromamba || die "Rust's library for $triple is missing; install rustup or micromamba to get it"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge --no-deps "rust-src=$version" >&2
  fi
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library \
    cargo "$command" -Zbuild-std=std,panic_unwind --target "$triple" "$@"
}

# What the game loads at run time on X11, with Mesa's software drivers, and what drives it there.
need_x11() {
  need xvfb xdotool libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libvulkan1 mesa-vulkan-drivers libegl1 \
    libgl1-mesa-dri
}

# What the window tests use to switch layouts, type through an input method, copy, and read the idle time.
need_keyboards() { need x11-xkb-utils uim-xim uim-byeoru xterm xclip xprintidle; }

window_titled() { xdotool search --onlyvisible --name "^$1\$" 2>/dev/null | tail -n 1 | grep .; }

# start_game COMMAND...: starts Marathon on the X server, drops some pieces and pauses. It sets `game` to the process
# and `game_data` to its data folder. A caller whose game is slow to begin sets `countdown_s`.
start_game() {
  local window
  make_scratch
  game_data=$(mktemp -d "$scratch/data.XXXXXX")
  "$@" --mode marathon --seed 1 --size 640x480 --data-dir "$game_data" &
  game=$!
  at_exit "[ \"\$game\" != $game ] || stop $game"
  window=$(wait_for 60 window_titled 'Tetris 3D - .*') || die "no window was opened by: $*"
  # Xvfb has no window manager to hand out the focus.
  xdotool windowfocus --sync "$window"
  wait_for 2 window_titled 'Tetris 3D - Marathon' >/dev/null || xdotool key p
  wait_for 10 window_titled 'Tetris 3D - Marathon' >/dev/null || die "no game was started by: $*"
  sleep "${countdown_s:-3}"
  xdotool key --delay 150 Left space x Right space c space p
  wait_for 10 window_titled 'Tetris 3D - Paused' >/dev/null || die "P did not pause: $*"
}

is_game_kept() { compgen -G "$game_data/suspended/*.t3r" >/dev/null; }

end_game() {
  kill -TERM "$game"
  expect_clean_exit
}

expect_clean_exit() {
  if ! wait_for 20 has_ended "$game"; then
    kill -KILL "$game"
    die "the game did not close"
  fi
  wait "$game" || die "the game closed with status $?"
  game=
  is_game_kept || die "the game in progress was not kept"
}
