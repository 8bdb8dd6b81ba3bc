//! `bytes` and `bytearray`, and text encodings.
//!
//! The methods that they share with `str` are those of `str`, run on a disguise of the bytes as text.

use super::format::size;
use super::str::{quote, scan};
use crate::python::*;

/// The data of a `bytes` or a `bytearray`.
pub fn contents(vm: &mut Vm, value: Value) -> PyResult<Vec<u8>> {
    let Some(len) = vm.as_native::<Bytes>(value).map(|bytes| bytes.0.len()) else {
        if has_buffer(vm, value) {
            return Err(Error::unsupported(format_args!(
                "reading a '{}' as raw bytes without tobytes()",
                vm.type_name(value)
            )));
        }
        return raise!(TYPE_ERROR, "a bytes-like object is required, not '{}'", vm.type_name(value));
    };
    vm.reserve(len, 1)?;
    vm.burn(10 + len / 4)?;
    Ok(vm.native::<Bytes>(value)?.0.clone())
}

/// Whether CPython would read the value's memory as bytes, as it does an array's.
fn has_buffer(vm: &mut Vm, value: Value) -> bool {
    let name = vm.intern("tobytes");
    matches!(vm.plain(value), Value::Array(_) | Value::Native(_)) && vm.special(value, name).is_some()
}

fn byte(vm: &mut Vm, value: Value) -> PyResult<u8> {
    u8::try_from(vm.clamped_index(value)?).map_err(|_| Error::new(class::VALUE_ERROR, "byte must be in range(0, 256)"))
}

/// The bytes of something bytes-like, or of an iterable of numbers.
pub fn gather(vm: &mut Vm, source: Value) -> PyResult<Vec<u8>> {
    if vm.as_native::<Bytes>(source).is_some() {
        return contents(vm, source);
    } else if has_buffer(vm, source) {
        return vm.attr(source, "tobytes").and_then(|method| vm.call(method, &[])).and_then(|raw| contents(vm, raw));
    } else if vm.as_str(source).is_some() {
        return raise!(TYPE_ERROR, "string argument without an encoding");
    }
    let mut bytes = Vec::new();
    vm.for_each(source, |vm, item| byte(vm, item).map(|byte| bytes.push(byte)))?;
    Ok(bytes)
}

/// New bytes of the same built-in type as `model`.
fn like(vm: &mut Vm, model: Value, bytes: Vec<u8>) -> Value {
    vm.new_native(vm.class_of(vm.plain(model)), Bytes(bytes))
}

#[derive(PartialEq)]
enum Encoding {
    Utf8,
    /// UTF-8 after a byte-order mark.
    Marked,
    /// A byte for each character, up to this one.
    Narrow(u8),
}

/// An encoding, and what replaces that which it cannot convert: `None` if that is an error.
fn codec(vm: &mut Vm, name: Value, errors: Value, mark: &'static str) -> PyResult<(Encoding, Option<&'static str>)> {
    let mut read = |value: Value, default: &str| value.given().map_or(Ok(default.into()), |value| scan(vm, value));
    let (name, errors) = (read(name, "utf8")?, read(errors, "strict")?);
    let encoding = match &*name.to_lowercase().replace(['-', '_'], "") {
        "utf8" => Encoding::Utf8,
        "utf8sig" => Encoding::Marked,
        "ascii" | "usascii" => Encoding::Narrow(0x7F),
        "latin1" | "iso88591" => Encoding::Narrow(0xFF),
        _ => return Err(Error::unsupported(format_args!("the encoding '{name}'"))),
    };
    match &*errors {
        "strict" => Ok((encoding, None)),
        "ignore" => Ok((encoding, Some(""))),
        "replace" => Ok((encoding, Some(mark))),
        _ => Err(Error::unsupported(format_args!("errors='{errors}'"))),
    }
}

/// `str.encode`
pub(super) fn encode(vm: &mut Vm, [text, encoding, errors]: [Value; 3]) -> PyResult {
    let (text, (encoding, replacement)) = (scan(vm, text)?, codec(vm, encoding, errors, "?")?);
    vm.reserve(text.len(), 1)?;
    let Encoding::Narrow(last) = encoding else {
        return Ok(vm.new_bytes([if encoding == Encoding::Marked { "\u{FEFF}" } else { "" }, &text].concat().into()));
    };
    let mut bytes = Vec::new();
    for c in text.chars() {
        match (u8::try_from(c).ok().filter(|&byte| byte <= last), replacement) {
            (Some(byte), _) => bytes.push(byte),
            (None, Some(replacement)) => bytes.extend(replacement.bytes()),
            (None, None) => return raise!(UNICODE_ENCODE_ERROR, "codec can't encode character {c:?}"),
        }
    }
    Ok(vm.new_bytes(bytes))
}

/// `bytes.decode`
pub(super) fn decode(vm: &mut Vm, [bytes, encoding, errors]: [Value; 3]) -> PyResult {
    let (bytes, (encoding, replacement)) = (contents(vm, bytes)?, codec(vm, encoding, errors, "\u{FFFD}")?);
    let replace =
        |byte: u8| replacement.map_or_else(|| raise!(UNICODE_DECODE_ERROR, "codec can't decode byte {byte:#04x}"), Ok);
    vm.reserve(bytes.len(), 3)?;
    vm.burn(2 * bytes.len())?;
    let mut text = String::new();
    if let Encoding::Narrow(last) = encoding {
        for &byte in &bytes {
            if byte <= last { text.push(byte.into()) } else { text += replace(byte)? }
        }
    } else {
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            text += chunk.invalid().first().map_or(Ok(""), |&byte| replace(byte))?;
        }
    }
    Ok(vm.new_str(text.strip_prefix('\u{FEFF}').filter(|_| encoding == Encoding::Marked).unwrap_or(&text)))
}

/// Where bytes that `str` would take for letters or spaces are put: among characters that are neither.
const PRIVATE: u32 = 0xE000;

/// Bytes as a string that a method of `str` treats as the method of `bytes` would. For `splitlines`, only carriage
/// returns and line feeds stay breaks.
fn disguise(vm: &mut Vm, value: Value, lines: bool) -> PyResult {
    let bytes = contents(vm, value)?;
    vm.reserve(bytes.len(), 3)?;
    vm.burn(4 * bytes.len())?;
    let text: String = (bytes.into_iter())
        .filter_map(|byte| {
            let hidden = matches!(byte, 0x1C..=0x1F | 0x80..) || lines && matches!(byte, 0x0B | 0x0C);
            char::from_u32(u32::from(byte) + if hidden { PRIVATE } else { 0 })
        })
        .collect();
    Ok(vm.new_str(&text))
}

/// The result of a method of `str`, with its strings turned back into bytes.
fn reveal(vm: &mut Vm, model: Value, result: Value) -> PyResult {
    if let Some(items) = vm.items(result).map(<[_]>::to_vec) {
        let items = items.into_iter().map(|item| reveal(vm, model, item)).collect::<PyResult<Vec<_>>>()?;
        return Ok(if matches!(result, Value::List(_)) { vm.new_list(items) } else { vm.new_tuple(&items) });
    }
    let Value::Str(_) = result else { return Ok(result) };
    let bytes = scan(vm, result)?.chars().map(|c| c as u8).collect();
    vm.reserve(1, 256).map(|()| like(vm, model, bytes))
}

fn as_text_method(vm: &mut Vm, name: Sym, [this, rest, named]: [Value; 3]) -> PyResult {
    let method = vm.name(name).to_owned();
    let takes_byte = matches!(&*method, "find" | "rfind" | "index" | "rindex" | "count" | "__contains__");
    let convert = |vm: &mut Vm, value: Value| match value {
        _ if method == "splitlines" => Ok(value),
        _ if vm.as_native::<Bytes>(value).is_some() || vm.as_str(value).is_some() => disguise(vm, value, false),
        Value::Tuple(id) => {
            let items = vm[id].clone().iter().map(|&item| disguise(vm, item, false)).collect::<PyResult<Vec<_>>>()?;
            Ok(vm.new_tuple(&items))
        }
        _ => Ok(value),
    };
    let mut args = vec![disguise(vm, this, method == "splitlines")?];
    let rest = vm.collect_items(rest)?;
    for bound in rest.iter().skip(1).filter_map(|bound| bound.some()).filter(|_| takes_byte) {
        vm.index_value(bound)?;
    }
    for mut value in rest {
        if takes_byte && args.len() == 1 && vm.special(value, sym::__index__).is_some() {
            value = byte(vm, value).map(|byte| vm.new_bytes(vec![byte]))?;
        }
        args.push(convert(vm, value)?);
    }
    let keywords = vm.dict(named)?;
    for (key, value) in vm[keywords].iter().collect::<Vec<_>>() {
        convert(vm, value).and_then(|value| vm.dict_set(keywords, key, value))?;
    }
    let method = vm.lookup(class::STR, name).unwrap_or_default();
    vm.call_spread(method, &args, Value::None, named).and_then(|result| reveal(vm, this, result))
}

fn construct(vm: &mut Vm, [source, encoding, errors]: [Value; 3]) -> PyResult<Vec<u8>> {
    let custom = vm.intern("__bytes__");
    let made = match source {
        _ if encoding.or(errors).given().is_some() && encoding.is_unbound() => {
            return Err(vm.wrong_type("an encoding", source));
        }
        _ if !encoding.is_unbound() => encode(vm, [source, encoding, errors])?,
        Value::Unbound => return Ok(Vec::new()),
        _ if let Some(made) = vm.call_special(custom, [source])? => made,
        _ if vm.special(source, sym::__index__).is_some() && vm.special(source, sym::__len__).is_none() => {
            return match vm.index(source)? {
                ..0 => raise!(VALUE_ERROR, "negative count"),
                count => vm.reserve(size(count), 1).map(|()| vec![0; size(count)]),
            };
        }
        _ => source,
    };
    gather(vm, made)
}

fn len(vm: &Vm, this: Value) -> PyResult<usize> {
    Ok(vm.native::<Bytes>(this)?.0.len())
}

fn position(vm: &mut Vm, this: Value, index: Value) -> PyResult<usize> {
    Vm::position(vm.clamped_index(index)?, len(vm, this)?).map_or_else(|| raise!(INDEX_ERROR, "index out of range"), Ok)
}

fn get_item(vm: &mut Vm, [this, key]: [Value; 2]) -> PyResult {
    let Value::Slice(slice) = key else {
        let at = position(vm, this, key)?;
        return Ok(Value::Int(vm.native::<Bytes>(this)?.0[at].into()));
    };
    let span = vm.span(vm[slice], len(vm, this)?)?;
    vm.reserve(span.count, 1).and_then(|()| vm.burn(span.count))?;
    let bytes = &vm.native::<Bytes>(this)?.0;
    let part = span.positions().filter_map(|at| bytes.get(at).copied()).collect();
    Ok(like(vm, this, part))
}

fn repeat(vm: &mut Vm, [this, count]: [Value; 2]) -> PyResult {
    let (bytes, count) = (contents(vm, this)?, size(vm.index(count)?));
    vm.reserve(count, bytes.len()).map(|()| like(vm, this, bytes.repeat(count)))
}

fn hex(vm: &mut Vm, [this, separator, group]: [Value; 3]) -> PyResult {
    let (bytes, group) = (contents(vm, this)?, vm.index(group.or(1))?);
    let separator = match separator {
        Value::Unbound => "".into(),
        _ if vm.len(separator)? != 1 => return raise!(VALUE_ERROR, "sep must be length 1."),
        _ if vm.as_str(separator).is_some() => vm.text(separator)?,
        _ => decode(vm, [separator, Value::Unbound, Value::Unbound]).and_then(|text| vm.text(text))?,
    };
    if !separator.is_ascii() {
        return raise!(VALUE_ERROR, "sep must be ASCII.");
    }
    vm.reserve(bytes.len(), 3).and_then(|()| vm.burn(6 * bytes.len()))?;
    let mut text = String::new();
    for (at, &byte) in bytes.iter().enumerate() {
        let counted = if group > 0 { bytes.len() - at } else { at } as i64;
        text += if at > 0 && counted.checked_rem(group) == Some(0) { &separator } else { "" };
        text.extend([byte >> 4, byte & 15].into_iter().filter_map(|digit| char::from_digit(digit.into(), 16)));
    }
    Ok(vm.new_str(&text))
}

fn from_hex(vm: &mut Vm, [class, text]: [Value; 2]) -> PyResult {
    let text = scan(vm, text)?;
    let digit = |pair: &[u8], at: usize| char::from(*pair.get(at)?).to_digit(16);
    let pairs = text.split_ascii_whitespace().flat_map(|word| word.as_bytes().chunks(2));
    let Some(bytes) = pairs.map(|pair| Some((digit(pair, 0)? * 16 + digit(pair, 1)?) as u8)).collect() else {
        return raise!(VALUE_ERROR, "non-hexadecimal number found in fromhex() arg");
    };
    let bytes = vm.new_bytes(bytes);
    vm.call(class, &[bytes])
}

fn join(vm: &mut Vm, [this, items]: [Value; 2]) -> PyResult {
    let (separator, mut joined) = (contents(vm, this)?, Vec::new());
    for (index, item) in vm.collect_items(items)?.into_iter().enumerate() {
        let item = contents(vm, item)?;
        vm.grow(item.len() + separator.len(), 1)?;
        joined.extend_from_slice(if index > 0 { &separator } else { &[] });
        joined.extend(item);
    }
    Ok(like(vm, this, joined))
}

fn make_table(vm: &mut Vm, [from, to]: [Value; 2]) -> PyResult {
    let (from, to, mut table) = (contents(vm, from)?, contents(vm, to)?, Vec::from_iter(0..=255));
    if from.len() != to.len() {
        return raise!(VALUE_ERROR, "maketrans arguments must have same length");
    }
    from.into_iter().zip(to).for_each(|(from, to)| table[usize::from(from)] = to);
    vm.burn(100).map(|()| vm.new_bytes(table))
}

fn translate(vm: &mut Vm, [this, table, delete]: [Value; 3]) -> PyResult {
    let table = if table == Value::None { Vec::from_iter(0..=255) } else { contents(vm, table)? };
    if table.len() != 256 {
        return raise!(VALUE_ERROR, "translation table must be 256 characters long");
    }
    let mut table: Vec<Option<u8>> = table.into_iter().map(Some).collect();
    for byte in delete.given().map_or(Ok(Vec::new()), |delete| contents(vm, delete))? {
        table[usize::from(byte)] = None;
    }
    let bytes = contents(vm, this)?;
    vm.burn(100 + bytes.len())?;
    Ok(like(vm, this, bytes.into_iter().filter_map(|byte| table[usize::from(byte)]).collect()))
}

/// Bytes, or what `__bytes__` makes of a value, with a character for each byte.
pub(super) fn as_latin(vm: &mut Vm, value: Value) -> PyResult<String> {
    let custom = vm.intern("__bytes__");
    let value =
        if vm.as_native::<Bytes>(value).is_some() { None } else { vm.call_special(custom, [value])? }.unwrap_or(value);
    let bytes = contents(vm, value)?;
    vm.burn(2 * bytes.len()).map(|()| bytes.into_iter().map(char::from).collect())
}

fn define_shared(vm: &mut Vm, own: ClassId) {
    const TEXT_METHODS: &str = "__contains__ capitalize center count endswith expandtabs find index isalnum isalpha \
        isdigit islower isspace istitle isupper ljust lower lstrip partition removeprefix removesuffix replace rfind \
        rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title upper zfill";
    let mut class = vm.define(own);
    for name in TEXT_METHODS.split(' ') {
        let method = class.vm.intern(name);
        class.method(name, "self, /, *args, **kwargs", move |vm, args| as_text_method(vm, method, args));
    }
    for op in CmpOp::ALL {
        class.special(op.method(), move |vm, [this, other]| {
            let (Some(left), Some(right)) = (vm.as_native::<Bytes>(this), vm.as_native::<Bytes>(other)) else {
                return Ok(Value::NotImplemented);
            };
            let (order, compared) = (left.0.cmp(&right.0), left.0.len().min(right.0.len()));
            vm.burn(compared / 32).map(|()| op.holds(Some(order)).into())
        });
    }
    class
        .special(sym::__len__, |vm, [this]| Ok(len(vm, this)?.into()))
        .special(sym::__getitem__, get_item)
        .special(sym::__iter__, |vm, [this]| {
            Ok(vm.new_native(class::SEQUENCE_ITERATOR, ops::Indexing(vm.plain(this), 0)))
        })
        .special(sym::__repr__, move |vm, [this]| {
            let text = as_latin(vm, this)?;
            vm.reserve(text.len(), 4).and_then(|()| vm.burn(20 * text.len()))?;
            let quoted = quote(&text, |c| matches!(c, ' '..='~'));
            let shown =
                if own == class::BYTES { format!("b{quoted}") } else { format!("{}(b{quoted})", vm.type_name(this)) };
            Ok(vm.new_str(&shown))
        })
        .special(sym::__add__, |vm, [this, other]| {
            if vm.as_native::<Bytes>(other).is_none() && !has_buffer(vm, other) {
                return Ok(Value::NotImplemented);
            }
            let joined = [contents(vm, this)?, contents(vm, other)?].concat();
            Ok(like(vm, this, joined))
        })
        .special(sym::__mul__, repeat)
        .special(sym::__rmul__, repeat)
        .special(sym::__mod__, |vm, [this, values]| {
            let text = as_latin(vm, this).and_then(|text| super::template::percent(vm, &text, values, true))?;
            Ok(like(vm, this, text.chars().map(|c| c as u8).collect()))
        })
        .method("decode", "self, /, encoding=, errors=", decode)
        .method("hex", "self, /, sep=, bytes_per_sep=", hex)
        .class_method("fromhex", "cls, string, /", from_hex)
        .method("isascii", "self, /", |vm, [this]| Ok(contents(vm, this)?.is_ascii().into()))
        .method("join", "self, iterable, /", join)
        .function("maketrans", "frm, to, /", make_table)
        .method("translate", "self, table, /, delete=", translate);
}

/// Changes a `bytearray` by running a method of `list` on its items.
fn as_list_method(vm: &mut Vm, name: &str, this: Value, args: &[Value]) -> PyResult {
    vm.reserve(len(vm, this)?, VALUE_BYTES)?;
    let items = contents(vm, this)?.into_iter().map(|byte| Value::Int(byte.into())).collect();
    let (list, name) = (vm.new_list(items), vm.intern(name));
    let result = vm.call_method(list, name, args)?;
    *changing(vm, this)? = gather(vm, list)?;
    Ok(result)
}

/// The data of a `bytearray`, never that of `bytes`.
fn changing(vm: &mut Vm, this: Value) -> PyResult<&mut Vec<u8>> {
    if !vm.is_instance(this, class::BYTEARRAY) {
        return Err(vm.wrong_type("bytearray", this));
    }
    Ok(&mut vm.native_mut::<Bytes>(this)?.0)
}

fn extend(vm: &mut Vm, this: Value, more: Vec<u8>) -> PyResult {
    vm.grow(more.len(), 1)?;
    changing(vm, this).map(|bytes| bytes.extend(more)).map(Value::from)
}

fn set_item(vm: &mut Vm, [this, key, value]: [Value; 3]) -> PyResult {
    let Value::Slice(slice) = key else {
        let key = vm.index_value(key)?;
        let (value, at) = (byte(vm, value)?, position(vm, this, key)?);
        changing(vm, this)?[at] = value;
        return Ok(Value::None);
    };
    let (new, span) = (gather(vm, value)?, vm.span(vm[slice], len(vm, this)?)?);
    let target = changing(vm, this)?.get_mut(size(span.start)..size(span.start) + span.count);
    if let Some(target) = target.filter(|target| span.step == 1 && target.len() == new.len()) {
        target.copy_from_slice(&new);
        return Ok(Value::None);
    }
    let (emptied, new) = (new.is_empty() && span.step != 1, vm.new_bytes(new));
    if emptied {
        as_list_method(vm, "__delitem__", this, &[key])
    } else {
        as_list_method(vm, "__setitem__", this, &[key, new])
    }
}

pub(super) fn define(vm: &mut Vm) {
    define_shared(vm, class::BYTES);
    define_shared(vm, class::BYTEARRAY);
    vm.define(class::BYTES)
        .function("__new__", "cls, /, source=, encoding=, errors=", |vm, [class, source, encoding, errors]| {
            let bytes = construct(vm, [source, encoding, errors]).map(|bytes| vm.new_bytes(bytes))?;
            vm.wrap(class, bytes)
        })
        .method("__bytes__", "self, /", |vm, [this]| contents(vm, this).map(|bytes| vm.new_bytes(bytes)))
        .special(sym::__hash__, |vm, [this]| {
            vm.burn(len(vm, this)? / 2)?;
            Ok(hash_bytes(&vm.native::<Bytes>(this)?.0).into())
        });
    vm.define(class::BYTEARRAY)
        .function("__new__", "cls, /, *args, **kwargs", |vm, [class, _, _]| {
            let empty = vm.new_native(class::BYTEARRAY, Bytes(Vec::new()));
            vm.wrap(class, empty)
        })
        .method("__init__", "self, /, source=, encoding=, errors=", |vm, [this, source, encoding, errors]| {
            changing(vm, this)?.clear();
            construct(vm, [source, encoding, errors]).and_then(|bytes| extend(vm, this, bytes))
        })
        .value("__hash__", Value::None)
        .special(sym::__setitem__, set_item)
        .special(sym::__delitem__, |vm, [this, key]| as_list_method(vm, "__delitem__", this, &[key]))
        .special(sym::__iadd__, |vm, [this, more]| {
            contents(vm, more).and_then(|more| extend(vm, this, more)).map(|_| this)
        })
        .special(sym::__imul__, |vm, [this, count]| {
            vm.index_value(count).and_then(|count| as_list_method(vm, "__imul__", this, &[count])).map(|_| this)
        })
        .method("append", "self, item, /", |vm, [this, item]| {
            byte(vm, item).and_then(|byte| extend(vm, this, vec![byte]))
        })
        .method("extend", "self, iterable, /", |vm, [this, more]| {
            gather(vm, more).and_then(|more| extend(vm, this, more))
        })
        .method("insert", "self, index, item, /", |vm, [this, at, item]| {
            as_list_method(vm, "insert", this, &[at, item])
        })
        .method("remove", "self, item, /", |vm, [this, item]| {
            byte(vm, item).and_then(|_| as_list_method(vm, "remove", this, &[item]))
        })
        .method("pop", "self, index=, /", |vm, [this, index]| {
            let at = position(vm, this, index.or(-1))?;
            vm.burn((len(vm, this)? - at) / 16)?;
            Ok(Value::Int(changing(vm, this)?.remove(at).into()))
        })
        .method("reverse", "self, /", |vm, [this]| as_list_method(vm, "reverse", this, &[]))
        .method("clear", "self, /", |vm, [this]| changing(vm, this).map(Vec::clear).map(Value::from))
        .method("copy", "self, /", |vm, [this]| contents(vm, this).map(|bytes| like(vm, this, bytes)));
}
