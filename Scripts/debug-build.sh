# shellcheck shell=bash
# Sourced from the repository's root by the scripts that read the debug build's modules.
# Brings that build up to date, and sets `bin`, `libraries` and `import_flags`.

Scripts/setup curl
# The same flags as Scripts/test, or each would make the other build everything again.
build_flags=()
if [[ ${CI:-} == true ]]; then
  build_flags+=(-Xswiftc -warnings-as-errors)
fi
swift build ${build_flags[@]+"${build_flags[@]}"} </dev/null >&2
bin=$(swift build --show-bin-path)

libraries=()
for folder in Sources/*/Shopbell*/; do
  libraries+=("$(basename "$folder")")
done

import_flags=(-I "$bin/Modules" -module-cache-path "$bin/ModuleCache")
for folder in Sources/*/C[A-Z]*/; do
  import_flags+=(-I "$PWD/$folder")
done
