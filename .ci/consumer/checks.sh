# What .ci/installed does as a user of the package. Each function runs in a copy of project/, under `set -e`.

install() {
  npm init --yes >/dev/null
  npm install "$1"
  [ ! -e "$scratch/compiled" ] || { echo "It asked for: $(cat "$scratch/compiled")" && false; }
}

install_from_tarball() {
  (cd "$checkout" && npm pack --pack-destination "$OLDPWD")
  install ./j5-arcade-*.tgz
}

install_from_git() {
  install "git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
}

# play LINES ARGUMENT...: types the lines at the prompt, quits, and keeps what was printed in ./printed.
play() {
  printf '%s\n.exit\n' "$1" | node_modules/.bin/j5-arcade "${@:2}" --data-dir data | tee printed
}

# The opening animation ends with red on d5 and e4, and blue on d4 and e5.
plays_othello_with() {
  play "for (let tick = 0; tick < 240; tick++) await arcade.idle()
arcade.print('pixels')" othello --rig panel "$@"
  grep -A1 '^...BR...$' printed | grep -q '^...RB...$'
}

othello_plays() {
  plays_othello_with --virtual
}

web_serves() {
  mkfifo keys
  node_modules/.bin/j5-arcade othello --virtual --web --web-port 0 --data-dir data <keys >served &
  exec 3>keys
  trap 'echo .exit >&3; wait' EXIT
  until url=$(grep -so 'http://127.0.0.1:[0-9]*/' served); do
    kill -0 $!
    sleep 0.2
  done
  node fetches.mjs "$url"
}

flash_writes() {
  # The emulator at the other end of the cable is the checkout's, which finds its files from where it is put.
  local uno=$checkout/node_modules/.cache/blank-uno-$$.cjs
  "$checkout/node_modules/.bin/esbuild" "$checkout/.ci/consumer/blank-uno.ts" --bundle --platform=node --log-level=error --outfile="$uno"
  coproc node "$uno"
  trap "kill $COPROC_PID; wait; rm '$uno'" EXIT
  read -r port <&"${COPROC[0]}"
  node_modules/.bin/j5-arcade flash --port "$port" --yes --data-dir data
  plays_othello_with --port "$port"
}

own_game_plays() {
  node_modules/.bin/j5-arcade new my-game
  # Its bat is two green pixels.
  play "await arcade.idle(); await arcade.idle(); arcade.print('pixels')" ./my-game.ts --virtual --rig panel
  grep -q '^...GG...$' printed
}

sprig_game_plays() {
  echo "setLegend(['p', '4']); setMap('p')" >dot.js
  play "await arcade.idle(); await arcade.idle(); arcade.print('pixels')" ./dot.js --virtual --rig panel
  grep -q '^..wGw...$' printed
}

# The compiler is the checkout's. It finds no types but the package's own.
types_check() {
  [ ! -e node_modules/@types ]
  cp typed.mts typed.cts
  cp "$checkout/test/fixtures/released/program.ts" released.mts
  node "$checkout/node_modules/typescript/bin/tsc"
}

own_five_works() {
  # Its optional serialport is an old one that wants a compiler, and is not needed.
  npm install --ignore-scripts johnny-five@2.1.0 @types/johnny-five@2.1
  node own-five.mjs
  node "$checkout/node_modules/typescript/bin/tsc" --project tsconfig.own-five.json
}
