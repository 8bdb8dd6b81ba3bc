# Reads the worker's unoptimised LLVM code, and lists the functions to build for size, as scripts/rustc needs them.
#
# Our own functions get one of three levels by their module: `hot` ones are built for speed, `warm` ones for size where
# that costs little speed, and the rest for size alone. A library's generic function gets the level of its hottest
# caller. Cargo does not watch this file: touch src/lib.rs after changing it.

BEGIN {
  hot = "^python::(value|heap::(arena|array|dict|slots|tuple)|vm::(attribute|call|run|shortcut|steps)|ops::(item|iterate|compare|hash))"
  hot = hot "|^numpy::(cells|int|mask|quick)|^engine::(canvas|picture)"
  hot = hot "|^(board::(cells|grid)|run::boards|logs::(grids|records|window)|link::model|checksum)"

  warm = "^(python|numpy|engine|board|logs|saved|run::counts|link::(format|picture)|predict::(check|grade|marks))"

  # These are never warm. All of the compiler is here but `code`, which the interpreter reads.
  cold = "^python::(audit|vm::(import|matching)|compile([A-Z]|::([abd-z]|ca|co[mn])))|^engine::check"
  cold = cold "|^logs::(arc_skill_writer|detect|extension|scorecard|taaf|writer|reasoning::write)"
  # Derived code for messages and storage, and formatting.
  cold = cold "|::__.*::(postcard|serde_wasm_bindgen)|(Debug|Display)::fmt"
  # These are matched anywhere, since a built-in function is named after the wrapper that reads its arguments.
  cold = cold "|types::(bytes|class|exception|float|function|int|metaclass|str_case|template)"
  cold = cold "|builtins::(power|dir)|number::bigs"
  cold = cold "|modules::(binary|combinations|json|missing|ordered|regex|support)|api::(arrange|dtypes|random|scalars|search)"
}

# From a mangled name to a path such as `python::vm::run…`, or to nothing if the function is a library's.
function own_path(name) {
  if (!match(name, /Cs[0-9A-Za-z]+_[0-9]/)) return ""
  name = substr(name, RSTART + RLENGTH - 1)
  if (!sub(/^8arcscope[0-9]+/, "", name)) return ""
  gsub(/[0-9]+/, "::", name)
  return name
}

# Gives the level to each library function that has none yet and that functions of this level call, however indirectly.
function spread(wanted,    queue, queued, done, name, called, left) {
  for (name in level) if (level[name] == wanted) queue[++queued] = name
  for (done = 1; done <= queued; done++) {
    for (left = split(calls[queue[done]], called, " "); left > 0; left--) {
      name = called[left]
      if (name in level && level[name] == "") level[queue[++queued] = name] = wanted
    }
  }
}

match($0, /@_R[0-9A-Za-z_]+/) {
  name = substr($0, RSTART + 1, RLENGTH - 1)
  if (/^ /) calls[current] = calls[current] " " name
  if (!/^define/) next
  current = name
  path = own_path(name)
  # A `define` only fills a table of built-in functions.
  if (path ~ cold || (path != "" && name ~ /^_RNv.*6define(B[0-9A-Za-z]*_)?$/)) level[name] = "cold"
  else level[name] = path == "" ? "" : path ~ hot ? "hot" : path ~ warm ? "warm" : "cold"
}

END {
  spread("hot")
  spread("warm")
  for (name in level) {
    if (level[name] != "hot") print name ",optsize"
    if (level[name] != "hot" && level[name] != "warm") print name ",minsize"
  }
}
