//! The attributes and protocols of `ndarray`, and its iterators.

use super::{Api, Home, arrange, call_python, dtypes};
use crate::numpy::array::Array;
use crate::numpy::cells::Cells;
use crate::numpy::dtype::Dtype;
use crate::numpy::kernel::Binary;
use crate::numpy::layout::Layout;
use crate::numpy::scalar::{self, Scalar, types};
use crate::numpy::{args, coerce, elementwise, index, quick};
use crate::python::*;

/// Reads something of the layout of an array, or of whatever numpy would make one of.
#[inline]
fn measure<T>(vm: &mut Vm, value: Value, read: impl Fn(&Layout) -> T) -> PyResult<T> {
    match Ndarray::of(vm, value) {
        Some(array) => Ok(read(&array.layout)),
        None => coerce::asarray(vm, value).map(|array| read(&array)),
    }
}

fn shape(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    if let Some(&[rows, cols]) = crate::numpy::shape(vm, this) {
        return Ok(vm.new_tuple(&[rows.into(), cols.into()]));
    }
    coerce::asarray(vm, this).map(|array| args::tuple_of(vm, array.shape()))
}

fn ndim(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    measure(vm, this, |layout| layout.ndim().into())
}

pub fn define(api: &mut Api) {
    let read_flags = api.vm.new_builtin("flags", "a", false, |vm, [a]| {
        let array = coerce::asarray(vm, a)?;
        Ok(vm.new_tuple(&[array.is_packed(), array.transposed().is_packed(), array.writable].map(Value::from)))
    });
    api.vm.pin(read_flags);
    api.getter("shape", shape)
        .getter("ndim", ndim)
        .getter("size", |vm, [this]| measure(vm, this, |layout| layout.size().into()))
        .getter("dtype", |vm, [this]| coerce::asarray(vm, this).map(|array| dtypes::object(vm, array.dtype)))
        .getter("itemsize", |vm, [this]| Ok(coerce::asarray(vm, this)?.dtype.itemsize().into()))
        .getter("nbytes", |vm, [this]| {
            coerce::asarray(vm, this).map(|array| (array.size() as i64 * array.dtype.itemsize() as i64).into())
        })
        .getter("strides", |vm, [this]| {
            let array = coerce::asarray(vm, this)?;
            Ok(vm.alloc(
                array
                    .strides()
                    .iter()
                    .map(|&stride| Value::Int(i64::from(stride) * array.dtype.itemsize() as i64))
                    .collect::<Tuple>(),
            ))
        })
        .getter("base", |vm, [this]| {
            Ok(Array::of(vm, this).map(|array| Value::Array(array.owner)).filter(|&owner| owner != this).into())
        })
        .getter("real", |_, [this]| Ok(this))
        .getter("flags", move |vm, [this]| call_python(vm, "numpy._inspect", "_Flags", &[this, read_flags]))
        .function("shape", "a", shape)
        .function("ndim", "a", ndim)
        .function("size", "a, axis=", |vm, [a, axis]| {
            let array = coerce::asarray(vm, a)?;
            Ok(array.select(&args::axes(vm, axis, array.ndim())?).size().into())
        })
        .function("shares_memory", "a, b, /, max_work=", |vm, [a, b, _]| shares_memory(vm, a, b).map(Value::from))
        .method("item", "self, *args", item)
        .method("tolist", "self, /", |vm, [this]| {
            let array = coerce::asarray(vm, this)?;
            vm.reserve(array.shape().iter().take_while(|&&len| len > 0).product(), VALUE_BYTES)?;
            array.items(vm).and_then(|items| nest(vm, array.shape(), &items))
        })
        .method("tobytes", "self, order=", |vm, [this, order]| {
            let array = arrange::in_reading_order(vm, this, order)?;
            if array.dtype.is_boxed() {
                return Err(Error::unsupported("the bytes of an array of objects or text"));
            }
            let bytes = array.packed(vm, array.dtype)?.bytes().to_vec();
            Ok(vm.new_bytes(bytes))
        })
        .method("view", "self, dtype=, type=", view);
    // These are functions written in Python whose first parameter is the array.
    for name in ["choose", "dot", "put", "std", "take", "trace", "var"] {
        api.add(Home::Classes, name, "self, *args, **named", move |vm, [this, rest, named]| {
            let function = vm.import_from("numpy", name)?;
            vm.call_spread(function, &[this], rest, named)
        });
    }
    for class in api.classes {
        api.vm.define(class).refuse(
            "argpartition byteswap compress conj conjugate ctypes data device dump dumps getfield imag mT partition resize setfield \
             to_device tofile __array__ __array_interface__ __reduce__ __reduce_ex__",
        );
    }
    define_protocols(api.vm, api.classes[0]);
    define_iterators(api.vm);
}

fn define_protocols(vm: &mut Vm, ndarray: ClassId) {
    vm.subscripts = quick::SUBSCRIPTS;
    let mut class = vm.define(ndarray);
    class
        .function("__new__", "*args, **named", |_, [_, _]| Err(Error::unsupported("calling numpy.ndarray or a subclass of it")))
        .class_method("__class_getitem__", "cls, item, /", |_, [class, _]| Ok(class))
        .value("__hash__", Value::None)
        .special(sym::__getitem__, |vm, [this, key]| index::get(vm, &Array::require(vm, this)?, key))
        .special(sym::__setitem__, |vm, [this, key, value]| index::set(vm, &Array::require(vm, this)?, key, value).map(Value::from))
        .special(sym::__delitem__, |_, [_, _]| raise!(VALUE_ERROR, "cannot delete array elements"))
        .special(sym::__len__, |vm, [this]| match Array::require(vm, this)?.shape() {
            [] => raise!(TYPE_ERROR, "len() of unsized object"),
            [len, ..] => Ok((*len).into()),
        })
        .special(sym::__iter__, |vm, [this]| match Array::require(vm, this)? {
            array if array.ndim() == 0 => raise!(TYPE_ERROR, "iteration over a 0-d array"),
            array => Ok(vm.new_native(types(vm).rows, Walk { array, at: 0 })),
        })
        .special(sym::__contains__, |vm, [this, item]| {
            let equal = elementwise::binary(vm, Binary::Compare(CmpOp::Eq), this, item).and_then(|equal| coerce::asarray(vm, equal))?;
            elementwise::truth(vm, &equal, false).map(Value::from)
        })
        .special(sym::__bool__, |vm, [this]| match Array::require(vm, this)? {
            array if array.size() == 1 => vm.nested(|vm| array.items(vm).and_then(|items| vm.truthy(items[0]))).map(Value::from),
            array if array.size() == 0 => raise!(VALUE_ERROR, "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty."),
            _ => raise!(VALUE_ERROR, "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"),
        })
        .special(sym::__int__, |vm, [this]| only(vm, this).and_then(|item| vm.call(Value::Class(class::INT), &[item])))
        .special(sym::__float__, |vm, [this]| only(vm, this).and_then(|item| vm.call(Value::Class(class::FLOAT), &[item])))
        .special(sym::__index__, |vm, [this]| match Array::require(vm, this)? {
            array if array.ndim() == 0 && array.dtype.is_integer() => only(vm, this),
            _ => raise!(TYPE_ERROR, "only integer scalar arrays can be converted to a scalar index"),
        })
        .special(sym::__repr__, |vm, [this]| call_python(vm, "numpy._printing", "_repr", &[this]))
        .special(sym::__str__, |vm, [this]| call_python(vm, "numpy._printing", "_str", &[this]))
        .special(sym::__format__, |vm, [this, spec]| {
            let spec = vm.text(spec)?;
            let text = match Array::require(vm, this)?.ndim() {
                0 => only(vm, this).and_then(|item| vm.format(item, &spec))?,
                _ if spec.is_empty() => vm.str(this)?,
                _ => return raise!(TYPE_ERROR, "unsupported format string passed to numpy.ndarray.__format__"),
            };
            Ok(vm.new_str(&text))
        })
        .method("copy", "self, order=", |vm, [this, order]| {
            let array = Array::require(vm, this)?;
            Ok(if order.is_unbound() { array.copy(vm) } else { array.copy_as(vm, array.dtype, &args::order(vm, order, "C", &array)?) }?.value(vm))
        })
        .special(sym::__copy__, |vm, [this]| Ok(copy_keeping_order(vm, this)?.value(vm)))
        .special(sym::__deepcopy__, deep_copy)
        .method("fill", "self, value, /, ...", |vm, [this, value]| {
            let array = Array::require(vm, this)?;
            scalar::to_cell(vm, value, array.dtype).and_then(|cell| array.fill(vm, cell)).map(Value::from)
        })
        .method("setflags", "self, write=, align=, uic=", |vm, [this, write, align, uic]| {
            args::refuse("ndarray.setflags with align= or uic=", &[align, uic])?;
            let array = Array::require(vm, this)?;
            let writable = write.some().map_or(Ok(array.writable), |write| vm.truthy(write))?;
            if writable && !array.writable && Value::Array(array.owner) != this {
                return Err(Error::unsupported("making a read-only view writable"));
            }
            Ndarray::require_mut(vm, this)?.writable = writable;
            Ok(Value::None)
        })
        .property("shape", shape, |vm, [this, shape]| {
            let array = Array::require(vm, this)?;
            let Some(layout) = array.reshaped(&arrange::fitting_shape(vm, shape, array.size())?) else {
                return raise!(ATTRIBUTE_ERROR, "Incompatible shape for in-place modification. Use `.reshape()` to make a copy with the desired shape.");
            };
            Ndarray::require_mut(vm, this)?.layout = layout;
            Ok(Value::None)
        })
        .property("flat", flat, |vm, [this, value]| call_python(vm, "numpy._select", "_set_flat", &[this, Value::Ellipsis, value]));
}

/// The plain element of an array with no axes.
fn only(vm: &mut Vm, this: Value) -> PyResult {
    match Array::require(vm, this)? {
        array if array.ndim() == 0 => Ok(array.items(vm)?[0]),
        _ => raise!(TYPE_ERROR, "only 0-dimensional arrays can be converted to Python scalars"),
    }
}

fn item(vm: &mut Vm, [this, indexes]: [Value; 2]) -> PyResult {
    if let (Some(scalar), Some(0)) = (Scalar::of(vm, this), vm.quick_len(indexes)) {
        return Ok(scalar.plain(vm));
    }
    let array = coerce::asarray(vm, this)?;
    let at = match args::ints(vm, args::spread(vm, indexes))?[..] {
        [] if array.size() == 1 => array.offset as usize,
        [] => return raise!(VALUE_ERROR, "can only convert an array of size 1 to a Python scalar"),
        [index] => array.position(index::within(&Layout::packed(&[array.size()])?, 0, index)?),
        ref indexes if indexes.len() == array.ndim() => {
            indexes
                .iter()
                .try_fold(array.layout, |layout, &index| {
                    index::within(&layout, 0, index).map(|index| layout.row(index))
                })?
                .offset as usize
        }
        _ => return raise!(VALUE_ERROR, "incorrect number of indices for array"),
    };
    Ok(array.view(Layout::at(at as i32)).items(vm)?[0])
}

/// Items, row by row, as lists within lists.
fn nest(vm: &mut Vm, shape: &[usize], items: &[Value]) -> PyResult {
    let list = match *shape {
        [] => return Ok(items[0]),
        [_] => items.to_vec(),
        [len, ref rest @ ..] => {
            vm.reserve(len, 4 * VALUE_BYTES)?;
            let each = items.len() / len.max(1);
            (0..len).map(|row| nest(vm, rest, &items[row * each..][..each])).collect::<PyResult<_>>()?
        }
    };
    Ok(vm.new_list(list))
}

fn view(vm: &mut Vm, [this, dtype, class]: [Value; 3]) -> PyResult {
    args::refuse("ndarray.view with type=", &[class])?;
    let array = coerce::asarray(vm, this)?;
    let mut view = array.view(array.layout);
    view.dtype = args::dtype(vm, dtype)?.unwrap_or(array.dtype);
    let is_plain = |dtype: Dtype| !dtype.is_boxed() && dtype.size == array.dtype.size;
    // Loops over booleans count on every byte being 0 or 1, which a view of them as numbers could undo.
    if view.dtype != array.dtype
        && (!is_plain(view.dtype) || !is_plain(array.dtype) || view.dtype == Dtype::BOOL || array.dtype == Dtype::BOOL)
    {
        return Err(Error::unsupported(format_args!("viewing an array of {} as {}", array.dtype, view.dtype)));
    }
    Ok(if Array::of(vm, this).is_some() { view.value(vm) } else { view.result(vm) })
}

fn shares_memory(vm: &mut Vm, a: Value, b: Value) -> PyResult<bool> {
    let (Some(a), Some(b)) = (Array::of(vm, a), Array::of(vm, b)) else { return Ok(false) };
    if a.owner != b.owner {
        return Ok(false);
    }
    b.pay(vm, 64)?;
    a.covers_any(vm, &b.positions())
}

fn copy_keeping_order(vm: &mut Vm, this: Value) -> PyResult<Array> {
    let array = Array::require(vm, this)?;
    if array.is_packed() { array.copy(vm) } else { array.copy_as(vm, array.dtype, &array.kept_order()) }
}

fn deep_copy(vm: &mut Vm, [this, memo]: [Value; 2]) -> PyResult {
    let copy = copy_keeping_order(vm, this)?;
    if copy.dtype == Dtype::OBJECT {
        let deepcopy = vm.import_from("copy", "deepcopy")?;
        let items =
            copy.items(vm)?.into_iter().map(|item| vm.call(deepcopy, &[item, memo])).collect::<PyResult<_>>()?;
        copy.store(vm, &Cells::Objects(items))?;
    }
    Ok(copy.value(vm))
}

/// An iterator over an array's rows, or over its elements.
#[derive(Clone)]
struct Walk {
    array: Array,
    at: usize,
}

impl Object for Walk {
    fn trace(&self, found: &mut Vec<Value>) {
        self.array.trace(found);
    }
}

fn flat(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let array = Array::require(vm, this)?;
    Ok(vm.new_native(types(vm).flatiter, Walk { array, at: 0 }))
}

fn next_row(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let Walk { array, at } = vm.native_mut(this)?;
    if array.shape().first().is_none_or(|len| *at >= *len) {
        return Ok(None);
    }
    let row = array.view(array.row(*at));
    *at += 1;
    Ok(Some(row.result(vm)))
}

fn next_element(vm: &mut Vm, this: Value) -> PyResult<Option<Value>> {
    let Walk { array, at } = vm.native_mut(this)?;
    if *at >= array.size() {
        return Ok(None);
    }
    let (array, position) = (*array, array.position(*at));
    *at += 1;
    Ok(Some(array.scalar(vm, position)))
}

fn define_iterators(vm: &mut Vm) {
    vm.define(types(vm).rows).iterator(next_row);
    let mut flatiter = vm.define(types(vm).flatiter);
    flatiter
        .iterator(next_element)
        .special(sym::__len__, |vm, [this]| Ok(vm.native::<Walk>(this)?.array.size().into()))
        .special(sym::__getitem__, |vm, [this, key]| {
            let array = vm.native::<Walk>(this)?.array;
            if let Value::Int(index) = key {
                return Ok(
                    array.scalar(vm, array.position(index::within(&Layout::packed(&[array.size()])?, 0, index)?))
                );
            }
            array.flatten(vm).and_then(|flat| index::get(vm, &flat, key))
        })
        .special(sym::__setitem__, |vm, [this, key, value]| {
            let array = { vm.native::<Walk>(this)?.array }.value(vm);
            call_python(vm, "numpy._select", "_set_flat", &[array, key, value])
        })
        .method("copy", "self, /", |vm, [this]| Ok({ vm.native::<Walk>(this)?.array }.flatten(vm)?.value(vm)))
        .refuse("base coords index");
    for op in CmpOp::ALL {
        flatiter.special(op.method(), move |vm, [this, other]| {
            let flat = { vm.native::<Walk>(this)?.array }.flatten(vm)?.value(vm);
            elementwise::binary(vm, Binary::Compare(op), flat, other)
        });
    }
}
