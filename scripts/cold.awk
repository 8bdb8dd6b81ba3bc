# Reads the worker's unoptimised LLVM code, and lists the functions to build for size, as scripts/rustc needs them.
#
# Our own functions are built for speed unless their module is named here. A library's generic function is built for
# speed if one of those calls it. Cargo does not watch this file: touch src/lib.rs after changing it.

BEGIN {
  cold = "^(web|open|study|games|score|lessons|sort|engine::check|puzzles::(attempts|collection|marking|read|report))"
  cold = cold "|^link::(envelope|redact|script|select|make|open|fit)|^predict::(claim|rates|model)"
  cold = cold "|^run([A-Z]|::(about|counts|part|prediction|setup))"
  cold = cold "|^logs::(arc_skill_writer|detect|scorecard|writer|reasoning::write)"
  # All of the compiler but `code`, which the interpreter reads.
  cold = cold "|^python::(audit|vm::(import|matching)|compile([A-Z]|::([abd-z]|ca|co[mn])))"
  # Derived code for messages and storage, and formatting.
  cold = cold "|::__.*::(postcard|serde_wasm_bindgen)|(Debug|Display)::fmt"
  # These two are matched anywhere, since a built-in function is named after the wrapper that reads its arguments.
  cold = cold "|types::(bytes|class|exception|metaclass|str_case|template)"
  cold = cold "|modules::(binary|combinations|json|missing|ordered|regex)|api::(dtypes|random)"
}

# From a mangled name to a path such as `python::vm::run…`, or to nothing if the function is a library's.
function own_path(name) {
  if (!match(name, /Cs[0-9A-Za-z]+_[0-9]/)) return ""
  name = substr(name, RSTART + RLENGTH - 1)
  if (!sub(/^8arcscope[0-9]+/, "", name)) return ""
  gsub(/[0-9]+/, "::", name)
  return name
}

match($0, /@_R[0-9A-Za-z_]+/) {
  name = substr($0, RSTART + 1, RLENGTH - 1)
  if (/^ /) calls[current] = calls[current] " " name
  if (!/^define/) next
  current = name
  path = own_path(name)
  defined[name] = path == "" ? "library" : "own"
  # A `define` only fills a table of built-in functions.
  if (path != "" && path !~ cold && name !~ /^_RNv.*6define(B[0-9A-Za-z]*_)?$/) hot[queue[++queued] = name]
}

END {
  for (done = 1; done <= queued; done++) {
    for (left = split(calls[queue[done]], called, " "); left > 0; left--) {
      name = called[left]
      if (name in defined && defined[name] == "library" && !(name in hot)) hot[queue[++queued] = name]
    }
  }
  for (name in defined) if (!(name in hot)) print name ",minsize\n" name ",optsize"
}
