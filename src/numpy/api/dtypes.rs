//! `np.dtype`, and questions about dtypes.

use super::Api;
use crate::numpy::args;
use crate::numpy::array::Array;
use crate::numpy::dtype::{Dtype, Kind};
use crate::numpy::operand::Operand;
use crate::numpy::scalar::types;
use crate::python::*;

type Wording = fn(Dtype) -> String;

/// The `np.dtype` object of a dtype.
pub fn object(vm: &mut Vm, dtype: Dtype) -> Value {
    if dtype.kind == Kind::Text { vm.new_native(types(vm).dtype, dtype) } else { types(vm).dtypes[dtype.slot()] }
}

fn required(vm: &mut Vm, value: Value) -> PyResult<Dtype> {
    Ok(args::dtype(vm, value)?.unwrap_or(Dtype::F64))
}

/// The dtype of an array, or the one that a value names.
fn of_either(vm: &mut Vm, value: Value) -> PyResult<Dtype> {
    Array::of(vm, value).map_or_else(|| required(vm, value), |array| Ok(array.dtype))
}

pub fn define(api: &mut Api) {
    let mut class = api.vm.define(types(api.vm).dtype);
    class
        .function("__new__", "cls, dtype, ...", |vm, [_, dtype]| required(vm, dtype).map(|dtype| object(vm, dtype)))
        .class_method("__class_getitem__", "cls, item, /", |_, [class, _]| Ok(class))
        .special(sym::__hash__, |vm, [this]| Ok((vm.native::<Dtype>(this)?.slot() + 1).into()))
        .special(sym::__copy__, |_, [this]| Ok(this))
.special(sym::__deepcopy__, |_, [this, _]| Ok(this))
.getter("type", |vm, [this]| Ok(Value::Class(types(vm).scalars[vm.native::<Dtype>(this)?.slot()])))
        .getter("itemsize", |vm, [this]| Ok(vm.native::<Dtype>(this)?.itemsize().into()))
        .getter("names", |_, [_]| Ok(Value::None))
        .getter("fields", |_, [_]| Ok(Value::None))
        .refuse("alignment base byteorder descr flags hasobject isalignedstruct isbuiltin isnative metadata ndim newbyteorder num shape str subdtype");
    let texts: [(&str, Wording); 5] = [
        ("__repr__", |dtype| if dtype == Dtype::OBJECT { "dtype('O')".into() } else { format!("dtype('{dtype}')") }),
        ("__str__", |dtype| dtype.to_string()),
        (
            "name",
            |dtype| if dtype.kind == Kind::Text { format!("str{}", 8 * dtype.itemsize()) } else { dtype.to_string() },
        ),
        ("kind", |dtype| dtype.letter().into()),
        ("char", |dtype| Dtype::ALL[dtype.slot()].1.into()),
    ];
    for (name, text) in texts {
        let body = move |vm: &mut Vm, [this]: [Value; 1]| Ok(vm.new_str(&text(*vm.native(this)?)));
        _ = if name.starts_with('_') { class.method(name, "self, /", body) } else { class.getter(name, body) };
    }
    for op in CmpOp::ALL {
        class.special(op.method(), move |vm, [this, other]| {
            let (own, other) = (*vm.native::<Dtype>(this)?, required(vm, other)?);
            let order = match own.promote(other) {
                _ if own == other => Some(std::cmp::Ordering::Equal),
                common if common == other => Some(std::cmp::Ordering::Less),
                common => (common == own).then_some(std::cmp::Ordering::Greater),
            };
            Ok(op.holds(order).into())
        });
    }
    api.function("promote_types", "type1, type2, /", |vm, [a, b]| {
        let common = required(vm, a)?.promote(required(vm, b)?);
        Ok(object(vm, common))
    })
    .function("can_cast", "from_, to, casting=", |vm, [from, to, casting]| {
        let rule = casting.given().map_or(Ok("safe".into()), |rule| vm.text(rule))?;
        args::can_cast(of_either(vm, from)?, required(vm, to)?, &rule).map(Value::from)
    })
    .function("result_type", "*arrays_and_dtypes", |vm, [all]| {
        let mut operands = Vec::new();
        for value in vm.collect_items(all)? {
            operands.push(match value {
                Value::Int(_) | Value::Float(_) | Value::True | Value::False => Operand::of(vm, value)?,
                _ => Operand::Scalar(crate::numpy::scalar::Scalar { dtype: of_either(vm, value)?, bits: 0 }),
            });
        }
        Ok(object(vm, Operand::common(&operands.iter().collect::<Vec<_>>())))
    });
    let generic = api.classes[1];
    api.function("issubdtype", "arg1, arg2", move |vm, [a, b]| {
        let mut class = |value| match value {
            Value::Class(class) if vm.is_subclass(class, generic) => Ok(class),
            _ => required(vm, value).map(|dtype| types(vm).scalars[dtype.slot()]),
        };
        let (a, b) = (class(a)?, class(b)?);
        Ok(vm.is_subclass(a, b).into())
    });
}
