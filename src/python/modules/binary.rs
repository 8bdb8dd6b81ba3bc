//! Work on raw bytes, for `zlib`, `base64`, `hashlib` and `struct`.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};

use crate::python::types::bytes::contents;
use crate::python::*;

/// The data of an argument, with so much fuel paid for each byte.
fn input(vm: &mut Vm, data: Value, fuel: usize) -> PyResult<Vec<u8>> {
    let data = contents(vm, data)?;
    vm.burn(data.len().saturating_add(64).saturating_mul(fuel)).map(|()| data)
}

/// All that a codec gives, or `None` if its input is bad.
fn drain(vm: &mut Vm, mut codec: impl Read) -> PyResult {
    const PIECE: usize = 1 << 16;
    let mut output = Vec::new();
    loop {
        vm.burn(2 * PIECE).and_then(|()| vm.reserve(output.len() + PIECE, 1))?;
        let most = output.len().max(PIECE) as u64;
        match codec.by_ref().take(most).read_to_end(&mut output) {
            Ok(0) => return Ok(vm.new_bytes(output)),
            Ok(count) => vm.burn(2 * count)?,
            Err(_) => return Ok(Value::None),
        }
    }
}

fn digest(vm: &mut Vm, [name, data]: [Value; 2]) -> PyResult {
    let data = input(vm, data, 4)?;
    let digest = match &*vm.text(name)? {
        "md5" => md5::Md5::digest(data).to_vec(),
        "sha1" => sha1::Sha1::digest(data).to_vec(),
        "sha224" => Sha224::digest(data).to_vec(),
        "sha256" => Sha256::digest(data).to_vec(),
        "sha384" => Sha384::digest(data).to_vec(),
        "sha512" => Sha512::digest(data).to_vec(),
        name => return Err(Error::unsupported(format_args!("hashlib.{name}"))),
    };
    Ok(vm.new_bytes(digest))
}

pub(super) fn define(module: &mut Definer) {
    module
        .function("digest", "name, data", digest)
        .function("crc32", "data, value", |vm, [data, start]| {
            let start = vm.index(start)? as u32;
            Ok(Value::Int(crate::checksum::crc32(start, &input(vm, data, 1)?).into()))
        })
        .function("deflate", "data, level", |vm, [data, level]| {
            let (data, level) = (input(vm, data, 50)?, vm.index(level)?.clamp(0, 9) as u32);
            drain(vm, ZlibEncoder::new(&data[..], Compression::new(level)))
        })
        .function("inflate", "data", |vm, [data]| {
            input(vm, data, 4).and_then(|data| drain(vm, ZlibDecoder::new(&data[..])))
        })
        .function("to_base64", "data", |vm, [data]| {
            input(vm, data, 2).map(|data| vm.new_bytes(STANDARD.encode(data).into()))
        })
        .function("from_base64", "data", |vm, [data]| {
            Ok(STANDARD.decode(input(vm, data, 2)?).ok().map(|data| vm.new_bytes(data)).into())
        })
        .function("float_bits", "value, size", |vm, [value, size]| {
            let float = vm.float(value)?;
            Ok(vm.new_int(if size == Value::Int(4) { (float as f32).to_bits().into() } else { float.to_bits().into() }))
        })
        .function("bits_float", "bits, size", |vm, [bits, size]| {
            let bits = vm.big(bits)?.iter_u64_digits().next().unwrap_or_default();
            Ok(if size == Value::Int(4) { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }.into())
        });
}
