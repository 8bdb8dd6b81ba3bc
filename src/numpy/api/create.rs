//! Making arrays, and copying them.

use super::Api;
use crate::numpy::array::Array;
use crate::numpy::cells::{Cells, bits_of};
use crate::numpy::dtype::{Dtype, Kind, to_bits};
use crate::numpy::kernel::Binary;
use crate::numpy::layout::{self, Layout};
use crate::numpy::{args, coerce, elementwise, scalar};
use crate::python::*;

/// What a new array is filled with.
#[derive(Clone, Copy)]
enum Filling {
    /// Zeros, or `None` for objects. Real numpy leaves whatever was in memory.
    Empty,
    Zeros,
    With(Value),
}

pub fn define(api: &mut Api) {
    for (name, filling) in
        [("empty", Filling::Empty), ("zeros", Filling::Zeros), ("ones", Filling::With(Value::Int(1)))]
    {
        api.function(
            name,
            "shape, dtype=, order=, *, device=, like=",
            move |vm, [shape, dtype, order, device, like]| {
                local(device, like)?;
                let dtype = args::dtype(vm, dtype)?.unwrap_or(Dtype::F64);
                fresh(vm, shape, dtype, order, filling)
            },
        );
        let first = if name == "empty" { "prototype" } else { "a" };
        let signature = format!("{first}, dtype=, order=, subok=, shape=, *, device=");
        api.function(&format!("{name}_like"), &signature, move |vm, [a, dtype, order, _, shape, device]| {
            local(device, Value::None).and_then(|()| like(vm, [a, dtype, order, shape], filling))
        });
    }
    api.function(
        "full",
        "shape, fill_value, dtype=, order=, *, device=, like=",
        |vm, [shape, value, dtype, order, device, like]| {
            local(device, like)?;
            let dtype = match (args::dtype(vm, dtype)?, value) {
                (Some(dtype), _) => dtype,
                (None, Value::Int(_)) => Dtype::I64,
                (None, _) => coerce::asarray(vm, value)?.dtype,
            };
            fresh(vm, shape, dtype, order, Filling::With(value))
        },
    )
    .function(
        "full_like",
        "a, fill_value, dtype=, order=, subok=, shape=, *, device=",
        |vm, [a, value, dtype, order, _, shape, device]| {
            local(device, Value::None)?;
            like(vm, [a, dtype, order, shape], Filling::With(value))
        },
    )
    .function(
        "array",
        "object, dtype=, *, copy=, order=, subok=, ndmin=, ndmax=, like=",
        |vm, [value, dtype, copy, order, _, ndmin, ndmax, like]| {
            args::refuse("numpy.array with ndmax= or like=", &[ndmax, like])?;
            let mut array = convert(vm, value, dtype, order, copy.or(true))?;
            if let Some(ndmin) = ndmin.given() {
                array = super::arrange::at_least(&array, vm.index(ndmin)?.clamp(0, 64) as usize)?;
            }
            Ok(array.value(vm))
        },
    )
    .function(
        "asarray asanyarray",
        "a, dtype=, order=, *, copy=, device=, like=",
        |vm, [value, dtype, order, copy, device, like]| {
            local(device, like)?;
            Ok(convert(vm, value, dtype, order, copy)?.value(vm))
        },
    )
    .function("copy", "a, order=, subok=", |vm, [a, order, _]| {
        Ok(convert(vm, a, Value::None, order, Value::True)?.value(vm))
    })
    .method("astype", "self, dtype, order=, casting=, subok=, copy=", astype)
    .function("astype", "x, dtype, /, *, copy=, device=", |vm, [this, dtype, copy, device]| {
        local(device, Value::None)?;
        astype(vm, [this, dtype, Value::None, Value::None, Value::None, copy])
    })
    .function("copyto", "dst, src, casting=, where=", |vm, [target, source, casting, mask]| {
        let dtype = Array::require(vm, target)?.dtype;
        let source = weakly(vm, source, dtype)?.value(vm);
        elementwise::deliver(vm, source, target, mask, casting).map(|_| Value::None)
    })
    .function("arange", "start=, stop=, step=, dtype=, *, device=, like=", arange)
    .function("frombuffer", "buffer, dtype=, count=, offset=, *, like=", frombuffer);
    for (name, order) in [("ascontiguousarray", "C"), ("asfortranarray", "F")] {
        api.function(name, "a, dtype=, ...", move |vm, [a, dtype]| {
            let order = vm.new_str(order);
            Ok(super::arrange::at_least(&convert(vm, a, dtype, order, Value::None)?, 1)?.value(vm))
        });
    }
}

/// Refuses the keywords that ask for an array of another library.
fn local(device: Value, like: Value) -> PyResult<()> {
    args::refuse("making an array with device= or like=", &[device, like])
}

fn fresh(vm: &mut Vm, shape: Value, dtype: Dtype, order: Value, filling: Filling) -> PyResult {
    let mut layout = args::shape(vm, shape)?;
    if order.some().is_some() {
        layout = layout.in_order(&args::order(vm, order, "C", &layout)?);
    }
    filled(vm, dtype, layout, filling)
}

fn like(vm: &mut Vm, [a, dtype, order, shape]: [Value; 4], filling: Filling) -> PyResult {
    let model = coerce::asarray(vm, a)?;
    let layout = shape.some().map_or(Ok(model.layout), |shape| args::shape(vm, shape))?;
    let order = args::order(vm, order, "K", if layout.ndim() == model.ndim() { &model.layout } else { &layout })?;
    let dtype = args::dtype(vm, dtype)?.unwrap_or(model.dtype);
    filled(vm, dtype, layout.in_order(&order), filling)
}

fn filled(vm: &mut Vm, dtype: Dtype, layout: Layout, filling: Filling) -> PyResult {
    let array = match filling {
        Filling::Empty if dtype == Dtype::OBJECT => Array::filled(vm, dtype, layout, Value::None)?,
        Filling::Empty | Filling::Zeros => Array::zeros(vm, dtype, layout)?,
        Filling::With(int @ Value::Int(_)) if dtype.kind != Kind::Text => {
            let cell = scalar::to_cell(vm, int, dtype)?;
            Array::filled(vm, dtype, layout, cell)?
        }
        Filling::With(value) => {
            let array = Array::zeros(vm, dtype, layout)?;
            let source = weakly(vm, value, dtype)?;
            array.assign(vm, &source).map(|()| array)?
        }
    };
    Ok(array.value(vm))
}

/// A value as an array, where a Python number takes `dtype` if that is of its kind.
fn weakly(vm: &mut Vm, value: Value, dtype: Dtype) -> PyResult<Array> {
    let fits = match value {
        Value::Big(_) if dtype == Dtype::BOOL => return coerce::asarray_as(vm, value, Some(Dtype::I64)),
        Value::Int(_) | Value::Big(_) => dtype.is_integer() || dtype.is_float(),
        Value::Float(_) => dtype.is_float(),
        _ => false,
    };
    coerce::asarray_as(vm, value, fits.then_some(dtype))
}

/// `np.array`, where `copy` is true, false or `None` for "if need be".
fn convert(vm: &mut Vm, value: Value, dtype: Value, order: Value, copy: Value) -> PyResult<Array> {
    let (dtype, copy) = (args::dtype(vm, dtype)?, copy.some().map(|copy| vm.truthy(copy)).transpose()?);
    let given = Array::of(vm, value);
    let array = given.map_or_else(|| coerce::asarray_as(vm, value, dtype), Ok)?;
    let dtype = dtype.filter(|&dtype| dtype != Dtype::TEXT || array.dtype.kind != Kind::Text).unwrap_or(array.dtype);
    let axes = args::order(vm, order, "K", &array)?;
    let is_any_order = order.some().is_none() || vm.as_str(order).is_some_and(|order| matches!(&**order, "K" | "A"));
    let will_do = dtype == array.dtype && (is_any_order || array.select(&axes).is_packed());
    match copy {
        Some(false) if given.is_none() || !will_do => {
            raise!(VALUE_ERROR, "Unable to avoid copy while creating an array as requested.")
        }
        Some(true) if given.is_some() => array.copy_as(vm, dtype, &axes),
        _ if will_do => Ok(array),
        _ => array.copy_as(vm, dtype, &axes),
    }
}

fn astype(vm: &mut Vm, [this, dtype, order, casting, _, copy]: [Value; 6]) -> PyResult {
    let (array, dtype) = (coerce::asarray(vm, this)?, dtype.some().unwrap_or(Value::Class(class::FLOAT)));
    if casting.given().is_some() {
        let to = args::dtype(vm, dtype)?.unwrap_or(Dtype::F64);
        args::check_cast(vm, array.dtype, to, casting, "unsafe")?;
    }
    let (value, copy) = (array.value(vm), if args::flag(vm, copy, true)? { Value::True } else { Value::None });
    let cast = convert(vm, value, dtype, order, copy)?;
    Ok(if value == this { cast.value(vm) } else { cast.result(vm) })
}

fn arange(vm: &mut Vm, [start, stop, step, dtype, device, like]: [Value; 6]) -> PyResult {
    local(device, like)?;
    let (start, stop) = match (start.given(), stop.some()) {
        (start, Some(stop)) => (start.unwrap_or(Value::Int(0)), stop),
        (Some(stop), None) => (Value::Int(0), stop),
        (None, None) => return raise!(TYPE_ERROR, "arange() requires stop to be specified."),
    };
    let (step, mut natural) = (step.some().unwrap_or(Value::Int(1)), Dtype::I64);
    for bound in [start, stop, step] {
        natural = natural.promote(scalar::natural_dtype(vm, bound)?);
    }
    let dtype = args::dtype(vm, dtype)?.unwrap_or(natural);
    if !dtype.is_integer() && !dtype.is_float() {
        return Err(Error::unsupported(format_args!("numpy.arange of {dtype}")));
    }
    let span = vm.binary(BinOp::Sub, stop, start)?;
    let steps = vm.binary(BinOp::Div, span, step).and_then(|steps| vm.float(steps))?.ceil();
    if !steps.is_finite() {
        return raise!(VALUE_ERROR, "arange: cannot compute length");
    }
    let len = layout::length(steps.max(0.0) as i64)?;
    vm.reserve(len, 16)?;
    // The first two are converted as they are, and the rest follow from their difference in the dtype.
    let mut lane = Vec::with_capacity(len);
    for at in 0..len.min(2) {
        let value = if at == 0 { start } else { vm.binary(BinOp::Add, start, step)? };
        lane.push(bits_of(scalar::to_cell(vm, value, dtype)?));
    }
    if let [first, second] = lane[..] {
        let wide = if dtype.is_float() { dtype.promote(Dtype::F32) } else { dtype };
        let delta = Binary::Sub.apply(wide, second, first);
        lane.extend((2..len as i64).map(|at| match dtype.kind {
            Kind::Float => Binary::Add.apply(wide, first, Binary::Mul.apply(wide, to_bits(at as f64), delta)),
            _ => first.wrapping_add(at.wrapping_mul(delta)),
        }));
    }
    Ok(Array::from_lane(vm, dtype, lane)?.value(vm))
}

fn frombuffer(vm: &mut Vm, [buffer, dtype, count, offset, like]: [Value; 5]) -> PyResult {
    local(Value::None, like)?;
    let (dtype, count, offset) =
        (args::dtype(vm, dtype)?.unwrap_or(Dtype::F64), vm.index(count.or(-1))?, vm.index(offset.or(0))?);
    if !vm.is_instance(buffer, class::BYTES) || dtype.is_boxed() {
        return Err(Error::unsupported(format_args!("numpy.frombuffer of {dtype} from a {}", vm.type_name(buffer))));
    }
    vm.reserve(vm.native::<Bytes>(buffer)?.0.len(), 1)?;
    let (bytes, size) = (&vm.native::<Bytes>(buffer)?.0, dtype.itemsize());
    let Some(mut bytes) = usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..)) else {
        return raise!(VALUE_ERROR, "offset must be non-negative and no greater than buffer length ({})", bytes.len());
    };
    if count > (bytes.len() / size) as i64 {
        return raise!(VALUE_ERROR, "buffer is smaller than requested size");
    } else if count >= 0 {
        bytes = &bytes[..count as usize * size];
    } else if !bytes.len().is_multiple_of(size) {
        return raise!(VALUE_ERROR, "buffer size must be a multiple of element size");
    }
    let (layout, cells) = (Layout::packed(&[bytes.len() / size])?, Cells::from_bytes(dtype, bytes));
    Ok(Array::new(vm, dtype, layout, cells).view(layout).read_only().value(vm))
}
