//! The classes of scalars, such as `np.int8`.

use super::Api;
use crate::numpy::array::Array;
use crate::numpy::dtype::{Dtype, Kind, to_float};
use crate::numpy::scalar::{self, Scalar, types};
use crate::numpy::{coerce, elementwise, index};
use crate::python::*;

/// `np.generic`, and the class of each dtype.
pub fn make_classes(vm: &mut Vm, module: Id<Module>) -> PyResult<(ClassId, [ClassId; Dtype::ALL.len()])> {
    let mut numpy = vm.define_module(module);
    let generic = numpy.class("generic", &[])?;
    let number = numpy.class("number", &[generic])?;
    let (integer, inexact) = (numpy.class("integer", &[number])?, numpy.class("inexact", &[number])?);
    let (signed, unsigned) = (numpy.class("signedinteger", &[integer])?, numpy.class("unsignedinteger", &[integer])?);
    let floating = numpy.class("floating", &[inexact])?;
    numpy.class("complexfloating", &[inexact])?;
    let mut classes = [generic; Dtype::ALL.len()];
    for (class, (dtype, _, names)) in classes.iter_mut().zip(Dtype::ALL) {
        let bases: &[ClassId] = match dtype.kind {
            Kind::Signed => &[signed],
            Kind::Unsigned => &[unsigned],
            Kind::Float if dtype == Dtype::F64 => &[floating, class::FLOAT],
            Kind::Float => &[floating],
            Kind::Text => &[class::STR, generic],
            Kind::Bool | Kind::Object => &[generic],
        };
        *class = numpy.class(dtype.class_name(), bases)?;
        numpy.vm[*class].wraps = bases.len() > 1;
        numpy.vm[*class].integral = dtype.kind <= Kind::Signed;
        names.split(' ').skip(1).for_each(|alias| _ = numpy.value(alias, Value::Class(*class)));
    }
    vm.define(integer)
        .special(sym::__index__, |vm, [this]| plain(vm, this))
        .getter("numerator", |_, [this]| Ok(this))
        .getter("denominator", |_, [_]| Ok(Value::Int(1)))
        .refuse("bit_count");
    vm.define(number)
        .class_method("__class_getitem__", "cls, item, /", |_, [class, _]| Ok(class))
        .method("is_integer", "self, /", |vm, [this]| Ok((vm.float(this)?.fract() == 0.0).into()))
        .method("__round__", "self, ndigits=", |vm, [this, digits]| match (digits.some(), plain(vm, this)?) {
            (Some(digits), _) => vm.index(digits).and_then(|digits| elementwise::round(vm, this, digits)),
            (None, Value::Float(float)) => vm.call(Value::Class(class::INT), &[float.get().round_ties_even().into()]),
            (None, int) => Ok(int),
        });
    Ok((generic, classes))
}

#[inline]
fn plain(vm: &mut Vm, this: Value) -> PyResult {
    match this {
        Value::Instance(id) if let Some(payload) = vm[id].payload.given() => Ok(payload),
        _ => Err(vm.wrong_type("a numpy number", this)),
    }
}

pub fn define(api: &mut Api) {
    let classes = types(api.vm).scalars;
    api.vm
        .define(api.classes[1])
        .special(sym::__bool__, |vm, [this]| plain(vm, this).and_then(|plain| vm.truthy(plain)).map(Value::from))
        .special(sym::__hash__, |vm, [this]| plain(vm, this).and_then(|plain| vm.hash(plain)).map(Value::Int))
        .special(sym::__int__, |vm, [this]| {
            let plain = plain(vm, this)?;
            plain.small_int().map_or_else(|| vm.call(Value::Class(class::INT), &[plain]), |int| Ok(Value::Int(int)))
        })
        .special(sym::__float__, |vm, [this]| {
            plain(vm, this).and_then(|plain| vm.call(Value::Class(class::FLOAT), &[plain]))
        })
        .special(sym::__str__, |vm, [this]| {
            Scalar::require(vm, this).and_then(|scalar| text(vm, scalar)).map(|text| vm.new_str(&text))
        })
        .special(sym::__repr__, |vm, [this]| {
            let scalar = Scalar::require(vm, this)?;
            let text = text(vm, scalar)?;
            Ok(vm.new_str(&if scalar.dtype == Dtype::BOOL {
                format!("np.{text}_")
            } else {
                format!("np.{}({text})", scalar.dtype)
            }))
        })
        .special(sym::__format__, |vm, [this, spec]| {
            let (plain, spec) = (plain(vm, this)?, vm.text(spec)?);
            vm.format(plain, &spec).map(|text| vm.new_str(&text))
        })
        .special(sym::__getitem__, |vm, [this, key]| {
            coerce::asarray(vm, this).and_then(|array| index::get(vm, &array, key))
        })
        .special(sym::__copy__, |_, [this]| Ok(this))
        .special(sym::__deepcopy__, |_, [this, _]| Ok(this))
        .method("copy", "self, /, ...", |_, [this]| Ok(this))
        .refuse("as_integer_ratio fill flat setflags");
    for (class, (dtype, ..)) in classes.into_iter().zip(Dtype::ALL) {
        api.vm.define(class).function("__new__", "cls, value=, /", move |vm, [asked, value]| {
            if asked != Value::Class(class) || dtype.is_boxed() && vm.as_str(value).is_none() {
                return Err(Error::unsupported(format_args!("calling numpy.{} in this way", dtype.class_name())));
            }
            match value.or(0) {
                value @ (Value::Int(_) | Value::Float(_)) => {
                    scalar::to_cell(vm, value, dtype).map(|cell| scalar::from_cell(vm, dtype, cell))
                }
                value if let Some(own) = Scalar::of(vm, value) => {
                    Ok(Scalar { dtype, bits: own.dtype.cast(own.bits, dtype) }.value(vm))
                }
                value => coerce::asarray_as(vm, value, Some(dtype)).map(|array: Array| array.result(vm)),
            }
        });
    }
    api.vm.define(classes[Dtype::TEXT.slot()]).special(sym::__repr__, |vm, [this]| {
        let text = plain(vm, this).and_then(|plain| vm.repr(plain))?;
        Ok(vm.new_str(&format!("np.str_({text})")))
    });
}

/// The fewest digits that tell a number from its neighbours in its dtype.
fn text(vm: &mut Vm, Scalar { dtype, bits }: Scalar) -> PyResult<String> {
    let (plain, float) = (scalar::plain(vm, dtype, bits), to_float(bits));
    if !dtype.is_float() || dtype == Dtype::F64 || !float.is_finite() {
        return vm.repr(plain);
    }
    vm.burn(1000)?;
    let mut roundings = (0..17).filter_map(|decimals| format!("{float:.decimals$e}").parse::<f64>().ok());
    let short = roundings.find(|&short| dtype.round(short) == float).unwrap_or(float);
    if float == 0.0 || (1e-4..if dtype == Dtype::F32 { 1e6 } else { 1e3 }).contains(&float.abs()) {
        return vm.repr(short.into());
    }
    let scientific = format!("{short:e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    Ok(format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default()))
}
