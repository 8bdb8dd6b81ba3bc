//! Ufunc objects, and the operators of arrays and scalars.

use super::{Api, Home, call_python, reduce};
use crate::numpy::array::Array;
use crate::numpy::dtype::{Dtype, Kind};
use crate::numpy::elementwise::{self, binary_as, deliver};
use crate::numpy::kernel::{BINARY, Binary, UNARY, Unary, first_name};
use crate::numpy::operand::Operand;
use crate::numpy::{args, coerce, quick};
use crate::python::*;

#[derive(Clone, Copy)]
enum Ufunc {
    Unary(Unary, &'static str),
    Binary(Binary),
}

impl Object for Ufunc {}

impl Ufunc {
    fn name(self) -> &'static str {
        match self {
            Self::Unary(_, names) => first_name(names),
            Self::Binary(op) => op.name(),
        }
    }
}

fn binary_of(vm: &Vm, this: Value) -> PyResult<Binary> {
    match *vm.native(this)? {
        Ufunc::Binary(op) => Ok(op),
        Ufunc::Unary(..) => raise!(VALUE_ERROR, "this is only supported for binary functions"),
    }
}

pub fn define(api: &mut Api) -> PyResult<()> {
    let class = api.vm.define_module(api.module).class("ufunc", &[])?;
    api.vm
        .define(class)
        .method("__call__", "self, x1, x2=, x3=, /, *, out=, where=, dtype=, casting=, order=, subok=, ...", call)
        .method(
            "reduce",
            "self, array, axis=, dtype=, out=, keepdims=, initial=, where=",
            |vm, [this, array, axis, dtype, out, keepdims, initial, mask]| {
                reduce::reduce(vm, binary_of(vm, this)?, [array, axis.or(0), dtype, out, keepdims, initial, mask])
            },
        )
        .method("accumulate", "self, array, axis=, dtype=, out=", |vm, [this, array, axis, dtype, out]| {
            if coerce::asarray(vm, array)?.ndim() == 0 {
                return raise!(TYPE_ERROR, "cannot accumulate on a scalar");
            }
            reduce::accumulate(vm, binary_of(vm, this)?, [array, axis.or(0), dtype, out])
        })
        .method("outer", "self, a, b, /", |vm, args: [Value; 3]| {
            call_python(vm, "numpy._algebra", "_ufunc_outer", &args)
        })
        .method("at", "self, a, indices, b=, /", |vm, [this, a, indices, b]| {
            call_python(vm, "numpy._select", "_ufunc_at", &[this, a, indices, b.or(())])
        })
        .special(sym::__copy__, |_, [this]| Ok(this))
        .special(sym::__deepcopy__, |_, [this, _]| Ok(this))
        .getter("__name__", |vm, [this]| Ok(vm.new_str(vm.native::<Ufunc>(this)?.name())))
        .special(sym::__repr__, |vm, [this]| Ok(vm.new_str(&format!("<ufunc '{}'>", vm.native::<Ufunc>(this)?.name()))))
        .refuse("identity nargs nin nout ntypes reduceat resolve_dtypes signature types");
    let unary = UNARY.iter().map(|&(op, names)| (Ufunc::Unary(op, names), names));
    for (ufunc, names) in unary.chain(BINARY.iter().map(|&(op, names, _)| (Ufunc::Binary(op), names))) {
        let object = api.vm.new_native(class, ufunc);
        api.install(Home::Module, names, object);
    }
    api.function("divmod", "x1, x2, /, *out, **others", |vm, [a, b, out, others]| {
        if vm.truthy(out)? || vm.truthy(others)? {
            Err(Error::unsupported("numpy.divmod with more arguments"))
        } else {
            divmod(vm, a, b)
        }
    });
    api.function("where", "condition, x=, y=, /", |vm, [condition, yes, no]| match (yes.given(), no.given()) {
        (Some(yes), Some(no)) => elementwise::choose(vm, condition, yes, no).map(|array| array.value(vm)),
        (None, None) => super::search::nonzero(vm, [condition]),
        _ => raise!(VALUE_ERROR, "either both or neither of x and y should be given"),
    });
    api.function(
        "clip",
        "a, a_min=, a_max=, out=, *, min=, max=, dtype=, casting=",
        |vm, [a, low, high, out, min, max, dtype, casting]| {
            if low.is_unbound() != high.is_unbound() {
                return raise!(TYPE_ERROR, "clip() missing 1 required positional argument: 'a_max'");
            }
            clip(vm, [a, low.or(min), high.or(max), out, dtype, casting])
        },
    );
    api.method("clip", "self, min=, max=, out=, *, dtype=, casting=", clip);
    api.both("round", "a, decimals=, out=", |vm, [a, decimals, out]| {
        let rounded = vm.index(decimals.or(0)).and_then(|decimals| elementwise::round(vm, a, decimals))?;
        out.some().map_or(Ok(rounded), |out| deliver(vm, rounded, out, Value::Unbound, Value::Unbound))
    });
    let round = api.known("round");
    api.install(Home::Module, "around", round);
    define_operators(api);
    Ok(())
}

fn clip(vm: &mut Vm, [a, low, high, out, dtype, casting]: [Value; 6]) -> PyResult {
    args::refuse("numpy.clip with dtype=", &[dtype])?;
    let clipped = elementwise::clip(vm, a, low, high)?;
    out.some().map_or(Ok(clipped), |out| deliver(vm, clipped, out, Value::Unbound, casting))
}

fn call(vm: &mut Vm, [this, a, b, c, out, mask, dtype, casting, order, subok]: [Value; 10]) -> PyResult {
    args::refuse("a ufunc with order= or subok=", &[order, subok])?;
    let (ufunc, dtype) = (*vm.native::<Ufunc>(this)?, args::dtype(vm, dtype)?);
    let (result, out) = match (ufunc, b.given(), c.given()) {
        (Ufunc::Unary(op, names), _, None) => {
            check_dtype(vm, dtype, &[a], casting, matches!(op, Unary::Test(_) | Unary::Not))?;
            (elementwise::unary(vm, op, names, a, dtype)?, out.or(b))
        }
        (Ufunc::Binary(op), Some(b), _) => {
            check_dtype(vm, dtype, &[a, b], casting, op.is_logical() || matches!(op, Binary::Compare(_)))?;
            let (a, b) = (Operand::of(vm, a)?, Operand::of(vm, b)?);
            (binary_as(vm, op, &a, &b, dtype)?, out.or(c))
        }
        _ => return raise!(TYPE_ERROR, "{}() was given the wrong number of positional arguments", ufunc.name()),
    };
    if dtype.is_some() && Some(coerce::asarray(vm, result)?.dtype) != dtype {
        return raise!(
            TYPE_ERROR,
            "No loop matching the specified signature and casting was found for ufunc {}",
            ufunc.name()
        );
    }
    match out.some() {
        Some(out) => deliver(vm, result, out, mask, casting),
        None => args::refuse("a ufunc with where= and no out=", &[mask]).map(|()| result),
    }
}

/// Checks that the inputs may be cast to the dtype that a call asks for.
fn check_dtype(
    vm: &mut Vm,
    dtype: Option<Dtype>,
    inputs: &[Value],
    casting: Value,
    gives_truths: bool,
) -> PyResult<()> {
    let Some(dtype) = dtype else { return Ok(()) };
    if gives_truths || dtype.is_boxed() {
        return Err(Error::unsupported(format_args!("this ufunc with dtype={dtype}")));
    }
    for &input in inputs {
        match Operand::of(vm, input)? {
            Operand::Weak(Value::Int(_) | Value::Big(_)) if dtype != Dtype::BOOL => {}
            operand => args::check_cast(vm, operand.dtype(), dtype, casting, "same_kind")?,
        }
    }
    Ok(())
}

fn divmod(vm: &mut Vm, a: Value, b: Value) -> PyResult {
    let parts = [elementwise::binary(vm, Binary::FloorDiv, a, b)?, elementwise::binary(vm, Binary::Mod, a, b)?];
    Ok(vm.new_tuple(&parts))
}

fn define_operators(api: &mut Api) {
    let [ndarray, generic] = api.classes;
    for &(op, _, operator) in BINARY {
        if let Binary::Compare(comparison) = op {
            api.vm.define(ndarray).special(comparison.method(), move |vm, [a, b]| array_operator(vm, op, a, b));
            api.vm.define(generic).special(comparison.method(), move |vm, [a, b]| scalar_operator(vm, op, a, b));
        }
        let Some(operator) = operator else { continue };
        api.vm.define(ndarray).special(operator.forward(), move |vm, [a, b]| array_operator(vm, op, a, b));
        api.vm.define(ndarray).special(operator.reflected(), move |vm, [a, b]| elementwise::binary(vm, op, b, a));
        api.vm.define(generic).special(operator.forward(), move |vm, [a, b]| scalar_operator(vm, op, a, b));
        api.vm.define(generic).special(operator.reflected(), move |vm, [a, b]| scalar_operator(vm, op, b, a));
        if let Some(name) = operator.in_place() {
            api.vm.define(ndarray).special(name, move |vm, [a, b]| {
                let result = array_operator(vm, op, a, b)?;
                deliver(vm, result, a, Value::Unbound, Value::Unbound)
            });
        }
    }
    for &(op, names) in UNARY {
        if let Unary::Operator(operator) = op {
            let name = api.vm.name(operator.method()).to_owned();
            api.method(&name, "self, /", move |vm, [this]| elementwise::unary(vm, op, names, this, None));
        }
    }
    api.method("__divmod__", "self, other, /", |vm, [a, b]| divmod(vm, a, b));
    api.method("__rdivmod__", "self, other, /", |vm, [a, b]| divmod(vm, b, a));
    let matmul = |vm: &mut Vm, args: [Value; 2]| call_python(vm, "numpy._algebra", "matmul", &args);
    api.vm
        .define(ndarray)
        .special(sym::__matmul__, matmul)
        .special(sym::__rmatmul__, move |vm, [a, b]| matmul(vm, [b, a]))
        .special(sym::__imatmul__, |_, [_, _]| Err(Error::unsupported("`@=` on an array")));
}

fn array_operator(vm: &mut Vm, op: Binary, a: Value, b: Value) -> PyResult {
    if let Some(result) = quick::arrays(vm, op, a, b) {
        return Ok(result);
    }
    // numpy takes `** 2` for `np.square`, which differs for booleans.
    if op == Binary::Pow && b == Value::Int(2) && Array::of(vm, a).is_some_and(|array| array.dtype == Dtype::BOOL) {
        return elementwise::unary(vm, Unary::Square, "square", a, None);
    }
    elementwise::binary(vm, op, a, b)
}

/// An operator of which at least one operand is one of numpy's scalars.
#[inline(always)]
fn scalar_operator(vm: &mut Vm, op: Binary, a: Value, b: Value) -> PyResult {
    quick::scalars(vm, op, a, b).map_or_else(|| other_scalar_operator(vm, op, a, b), Ok)
}

fn other_scalar_operator(vm: &mut Vm, op: Binary, a: Value, b: Value) -> PyResult {
    let is_text = |value| vm.as_str(value).is_some() || vm.is_instance(value, class::BYTES);
    let is_sequence = |value| match vm.plain(value) {
        Value::Native(_) => vm.special(value, sym::__rmul__).is_some(),
        plain => vm.items(plain).is_some(),
    };
    let is_comparison = matches!(op, Binary::Compare(_));
    if !is_comparison && (is_text(a) || is_text(b)) || op == Binary::Mul && (is_sequence(a) || is_sequence(b)) {
        return Ok(Value::NotImplemented);
    }
    let (left, right) = (Operand::of(vm, a)?, Operand::of(vm, b)?);
    // An object that numpy knows nothing of meets a plain Python number.
    let is_foreign = |operand: &Operand, value| {
        matches!(operand, Operand::Array(array) if array.ndim() == 0 && array.dtype.kind == Kind::Object)
            && Array::of(vm, value).is_none()
    };
    if let Binary::Compare(comparison) = op
        && is_foreign(&right, b)
        && let Some(plain) = left.cell(vm, Dtype::OBJECT)?
    {
        return vm.compare(comparison, plain, b);
    }
    binary_as(vm, op, &left, &right, None)
}
