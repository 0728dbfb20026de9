# shellcheck shell=bash disable=SC2154
# The parts of check-platforms that show our shaders to compilers and a driver that neither wgpu nor Mesa wrote.

tiers=(low medium high ultra)

# draw_everything BACKEND: makes the game build each of its pipelines.
draw_everything() {
  local tier scene bench=("$native" bench --frames 1 --size 160x120 --backend "$1" --data-dir "$scratch/data")
  for tier in "${tiers[@]}"; do "${bench[@]}" --scene game --quality "$tier" || return; done
  for scene in wall city; do "${bench[@]}" --scene "$scene" --cubes 20000 || return; done
}

# keep_distinct FOLDER: deletes the files that repeat another.
keep_distinct() { sha256sum "$1"/* | awk 'seen[$1]++ { print substr($0, 67) }' | xargs -r -d '\n' rm; }

check_glslang() {
  local captured=$scratch/captured stages=$scratch/glsl file faults=0
  need glslang-tools
  prepare_native
  mkdir "$captured" "$stages"
  MESA_SHADER_CAPTURE_PATH=$captured draw_everything gl >"$scratch/glsl.log" 2>&1 ||
    die "the game does not draw on GL: $(tail "$scratch/glsl.log")"
  # Mesa writes a file for each program, with a heading for each stage. glslang knows a stage by its file's ending.
  awk -v folder="$stages" '
    FNR == 1 || /^\[.*\]$/ { close(out); out = "" }
    /^\[(vertex|fragment|compute) shader\]$/ { out = folder "/" ++count "." substr($0, 2, 4); next }
    out { print > out }' "$captured"/*.shader_test
  keep_distinct "$stages"
  for file in "$stages"/*; do
    glslangValidator "$file" >"$scratch/glslang.log" && continue
    faults=$((faults + 1))
    say "$(cat "$scratch/glslang.log")"
  done
  [ "$faults" = 0 ] || die "glslang rejects $faults shaders"
  compgen -G "$stages/*.comp" >/dev/null || die "no compute shader was captured, so the higher tiers were not drawn"
  say "glslang accepts $(find "$stages" -type f | wc -l) shaders"

  # What naga writes for a fragment shader with an invariant position. Mesa lets it pass.
  file=$(compgen -G "$stages/*.frag" | sed -n 1p)
  sed 's/^void main/invariant gl_FragCoord;\n&/' "$file" >"$scratch/wrong.frag"
  ! glslangValidator "$scratch/wrong.frag" >/dev/null || die "glslang accepts a shader that is wrong on purpose"
}

# tint_page FOLDER: a web page that compiles each file of the folder, and logs a line for each message.
tint_page() {
  local file
  for file in "$1"/*; do printf '<script type="wgsl" id="%s">%s</script>\n' "${file##*/}" "$(cat "$file")"; done
  cat <<'END'
<script type="module">
try {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.pushErrorScope("validation");
  for (const { id, text } of document.querySelectorAll("[type=wgsl]")) {
    for (const { type, lineNum, message } of (await device.createShaderModule({ code: text }).getCompilationInfo()).messages) {
      console.log(`tint: ${id}: ${type}: ${message.split("\n")[0]}, at: ${text.split("\n")[lineNum - 1]?.trim()}`);
    }
  }
} catch (error) {
  console.log(`tint: ${error}`);
}
console.log("tint has finished");
</script>
END
}

check_tint() {
  local modules=$scratch/wgsl messages
  need chromium
  prepare_native
  mkdir "$modules"
  RUST_LOG=wgsl=trace draw_everything vulkan >/dev/null 2>"$scratch/wgsl.log" ||
    die "the game does not draw: $(tail "$scratch/wgsl.log")"
  # Each entry of the log is a module's name, and then its text, indented.
  awk -v folder="$modules" '
    /^[^ ]/ { close(out); out = "" }
    /^\[TRACE wgsl\]/ { out = folder "/" $3 "-" ++count ".wgsl"; next }
    out { print > out }' "$scratch/wgsl.log"
  compgen -G "$modules/*.wgsl" >/dev/null || die "the game logged no shader"
  keep_distinct "$modules"
  say "Tint is given $(find "$modules" -type f | wc -l) modules"
  # A derivative under a condition that differs between pixels, which naga lets pass.
  echo '@fragment fn f(@location(0) x: f32) -> @location(0) f32 { if x > 0.0 { return fwidth(x); } return x; }' \
    >"$modules/wrong-on-purpose"
  tint_page "$modules" >"$scratch/tint.html"
  : >"$scratch/tint.log"

  # The page is our own and no name resolves, so the sandbox, which root cannot have, guards nothing.
  chromium --headless --no-sandbox --no-first-run --disable-background-networking --disable-component-update \
    --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader \
    --enable-logging=stderr --user-data-dir="$scratch/chromium" "file://$scratch/tint.html" >>"$scratch/tint.log" 2>&1 &
  browser=$!
  at_exit "[ \"\$browser\" != $browser ] || stop $browser"
  wait_for 180 grep -q 'tint has finished' "$scratch/tint.log" || true
  stop "$browser"
  browser=
  grep -q 'tint has finished' "$scratch/tint.log" || die "Chromium did not answer: $(tail "$scratch/tint.log")"
  messages=$(sed -n 's/.*"tint: \(.*\)", source: .*/\1/p' "$scratch/tint.log")
  grep -q '^wrong-on-purpose: error' <<<"$messages" || die "Tint accepts a shader that is wrong on purpose: $messages"
  ! grep -v '^wrong-on-purpose: ' <<<"$messages" >&2 || die "Tint objects to the shaders above"
}

# SwiftShader places edges with 4 bits below the pixel where Mesa has 8, so some pixels always differ.
swiftshader_size=(480 270)
max_differing_per_mille=10

# shoot ADAPTER TIER STAGE
shoot() {
  "$native" screenshot --screen game --size "${swiftshader_size[0]}x${swiftshader_size[1]}" --quality "$2" --stage "$3" \
    --backend vulkan --adapter "$1" --data-dir "$scratch/data" --out "$scratch/$1.png"
}

# Whether few enough pixels of the two drivers' latest pictures differ by over 32 levels.
do_drivers_agree() {
  local pixels per_mille
  pixels=$(compare -metric AE -fuzz 12.5% "$scratch/llvmpipe.png" "$scratch/swiftshader.png" null: 2>&1 || true)
  [[ $pixels =~ ^[0-9]+ ]] || die "the pictures cannot be compared: $pixels"
  per_mille=$((1000 * BASH_REMATCH[0] / swiftshader_size[0] / swiftshader_size[1]))
  say "$1: $per_mille pixels in 1000 differ"
  [ "$per_mille" -le "$max_differing_per_mille" ]
}

check_swiftshader() {
  local case tier stage driver=/usr/lib/chromium/vk_swiftshader_icd.json
  need chromium imagemagick
  prepare_native
  [ -f "$driver" ] || die "there is no $driver; this part needs Debian's chromium"
  VK_ICD_FILENAMES=$driver "$native" check --backend vulkan --adapter swiftshader
  for case in low/city medium/islands high/reef ultra/station; do
    tier=${case%/*} stage=${case#*/}
    shoot llvmpipe "$tier" "$stage"
    VK_ICD_FILENAMES=$driver shoot swiftshader "$tier" "$stage"
    do_drivers_agree "$case" || die "SwiftShader draws the $stage differently at $tier"
  done
  shoot llvmpipe low "$stage"
  ! do_drivers_agree "another tier, on purpose" || die "the comparison cannot tell one tier from another"
}
