//! `Sprite`.

use super::canvas::{Area, CLEAR, Canvas, Clear};
use super::part::{Engine, Field, Kind, Part, call_method, expose, fields, int, number, shift};
use super::picture::{Look, check_divisible};
use crate::numpy;
use crate::python::*;

fields! {
    PIXELS "pixels", NAME "_name", X "_x", Y "_y", LAYER "_layer", ROTATION "rotation", MIRROR_UD "_mirror_ud",
    MIRROR_LR "_mirror_lr", BLOCKING "_blocking", SCALE "_scale", INTERACTION "_interaction", TAGS "_tags",
}

/// Places in [`Engine::interaction`].
const INTANGIBLE: usize = 1;
const INVISIBLE: usize = 2;

pub fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    Engine::define(vm, module, (Kind::Sprite, "Sprite"), FIELDS, |class| {
        define_state(class);
        define_geometry(class);
    })?;
    for name in ["BlockingMode", "InteractionMode"] {
        let mode = vm.import_from("arcengine.enums", name)?;
        vm.define_module(module).value(name, mode);
    }
    Ok(())
}

#[inline(always)]
pub fn sprite(vm: &Vm, value: Value) -> Part {
    Part::new(vm, Kind::Sprite, value)
}

/// Sets a field and gives the sprite, as setters do.
fn with(vm: &mut Vm, this: Value, field: Field, value: Value) -> PyResult {
    sprite(vm, this).set(vm, field, value).map(|()| this)
}

fn define_state(class: &mut Definer) {
    expose(class, "name x y scale blocking layer tags mirror_ud mirror_lr interaction");
    // As in the official engine, sprites made without tags all share one list.
    let no_tags = class.vm.new_list(Vec::new());
    class.vm.pin(no_tags);
    const SIGNATURE: &str = "self, pixels, name=, x=, y=, layer=, scale=, rotation=, mirror_ud=, mirror_lr=, blocking=, \
                             interaction=, visible=, collidable=, tags=";
    class
        .method("__init__", SIGNATURE, move |vm, args| init(vm, args, no_tags))
        .method("clone", "self, new_name=", |vm, [this, name]| clone(vm, sprite(vm, this), name))
        .method("set_name", "self, name", |vm, [this, name]| match vm.truthy(name)? {
            true => with(vm, this, NAME, name),
            false => raise!(VALUE_ERROR, "Name cannot be empty"),
        })
        .method("set_layer", "self, layer", |vm, [this, layer]| {
            int(vm, layer).and_then(|layer| with(vm, this, LAYER, layer))
        })
        .method("set_blocking", "self, blocking", |vm, [this, mode]| match Engine::of(vm).blocking.contains(&mode) {
            true => with(vm, this, BLOCKING, mode),
            false => raise!(VALUE_ERROR, "blocking must be a BlockingMode enum value"),
        })
        .method("set_interaction", "self, interaction", |vm, [this, mode]| {
            match Engine::of(vm).interaction.contains(&mode) {
                true => with(vm, this, INTERACTION, mode),
                false => raise!(VALUE_ERROR, "interaction must be an InteractionMode enum value"),
            }
        })
        .getter("is_visible", |vm, [this]| is_tangible_or(vm, sprite(vm, this), INTANGIBLE).map(Value::from))
        .getter("is_collidable", |vm, [this]| is_tangible_or(vm, sprite(vm, this), INVISIBLE).map(Value::from))
        .method("set_visible", "self, visible", |vm, [this, visible]| {
            let (visible, collidable) = (vm.truthy(visible)?, is_collidable(vm, sprite(vm, this))?);
            with(vm, this, INTERACTION, interaction(vm, visible, collidable))
        })
        .method("set_collidable", "self, collidable", |vm, [this, collidable]| {
            let (visible, collidable) = (is_visible(vm, sprite(vm, this))?, vm.truthy(collidable)?);
            with(vm, this, INTERACTION, interaction(vm, visible, collidable))
        })
        .method("color_remap", "self, old_color, new_color", color_remap);
}

fn define_geometry(class: &mut Definer) {
    let turns = [0, 90, 180, 270].map(Value::Int);
    let turns = class.vm.new_tuple(&turns);
    let turns = class.vm.call(Value::Class(class::SET), &[turns]).unwrap_or(turns);
    class
        .value("VALID_ROTATIONS", turns)
        .method("set_position", "self, x, y", |vm, [this, x, y]| {
            let this = sprite(vm, this);
            [(X, x), (Y, y)]
                .into_iter()
                .try_for_each(|(field, value)| int(vm, value).and_then(|value| this.set(vm, field, value)))?;
            Ok(this.value)
        })
        .method("move", "self, dx, dy", |vm, [this, dx, dy]| shift(vm, sprite(vm, this), [(X, dx), (Y, dy)]))
        .method("_set_rotation", "self, rotation", |vm, [this, degrees]| {
            store_rotation(vm, sprite(vm, this), [degrees])
        })
        .method("set_rotation", "self, rotation", |vm, [this, degrees]| {
            int(vm, degrees).and_then(|degrees| turn_to(vm, sprite(vm, this), degrees))
        })
        .method("rotate", "self, delta", |vm, [this, delta]| {
            let this = sprite(vm, this);
            let sum = this.get(vm, ROTATION).and_then(|degrees| vm.binary(BinOp::Add, degrees, delta))?;
            vm.binary(BinOp::Mod, sum, 360.into()).and_then(|degrees| turn_to(vm, this, degrees))
        })
        .method("set_mirror_ud", "self, mirror_ud", |vm, [this, mirror]| with(vm, this, MIRROR_UD, mirror))
        .method("set_mirror_lr", "self, mirror_lr", |vm, [this, mirror]| with(vm, this, MIRROR_LR, mirror))
        .method("set_scale", "self, scale", |vm, [this, scale]| set_scale(vm, sprite(vm, this), [scale]))
        .method("adjust_scale", "self, delta", |vm, [this, delta]| {
            let (this, delta) = (sprite(vm, this), number(vm, delta)?);
            // A scale of 0 is skipped, so aiming for it ends only in an error, as it does in the official engine.
            let target = this.number(vm, SCALE)? + delta;
            while let scale = this.number(vm, SCALE)?
                && scale != target
            {
                let next = Some(scale + delta.signum()).filter(|&next| next != 0).unwrap_or(delta.signum());
                vm.burn(40)?;
                this.call(vm, "set_scale", [next.into()], set_scale)?;
            }
            Ok(Value::None)
        })
        .getter("width", |vm, [this]| Ok(Look::of(vm, sprite(vm, this))?.width.into()))
        .getter("height", |vm, [this]| Ok(Look::of(vm, sprite(vm, this))?.height.into()))
        .method("render", "self", |vm, [this]| {
            let this = sprite(vm, this);
            let (rendered, pixels) = (Look::stock(vm, this)?.to_array(vm)?, this.get(vm, PIXELS)?);
            if numpy::int8_view(vm, pixels).is_some() {
                return Ok(rendered);
            }
            vm.attr(pixels, "dtype").and_then(|dtype| call_method(vm, rendered, "astype", &[dtype]))
        })
        .method("collides_with", "self, other, ignoreMode=", |vm, [this, other, ignore]| {
            collides(vm, sprite(vm, this), [other, ignore])
        })
        .method("merge", "self, other", |vm, [this, other]| merge(vm, sprite(vm, this), [other]));
}

fn init(vm: &mut Vm, args: [Value; 15], no_tags: Value) -> PyResult {
    let [
        this,
        pixels,
        name,
        x,
        y,
        layer,
        scale,
        rotation,
        mirror_ud,
        mirror_lr,
        blocking,
        mode,
        visible,
        collidable,
        tags,
    ] = args;
    let is_list = |value| vm.list(value).is_ok();
    let is_grid =
        numpy::shape(vm, pixels).is_some() || vm.list(pixels).is_ok_and(|rows| vm[rows].iter().copied().all(is_list));
    let pixels = if is_grid { numpy::to_int8(vm, pixels)? } else { Value::None };
    if numpy::int8_view(vm, pixels).is_none() {
        return raise!(VALUE_ERROR, "Pixels must be a 2D list or a 2D numpy array");
    }
    // The official name is a random UUID; this one is as unique, and the same on every run.
    let name = name.some().unwrap_or_else(|| vm.new_str(&format!("00000000-0000-4000-8000-{:012x}", vm.id(this) >> 4)));
    let this = sprite(vm, this);
    let mode = match mode.some() {
        Some(mode) => mode,
        None => {
            let (visible, collidable) = (vm.truthy(visible.or(true))?, vm.truthy(collidable.or(true))?);
            interaction(vm, visible, collidable)
        }
    };
    let place = [
        (PIXELS, pixels),
        (NAME, name),
        (X, int(vm, x.or(0))?),
        (Y, int(vm, y.or(0))?),
        (LAYER, int(vm, layer.or(0))?),
    ];
    this.set_all(vm, &place)?;
    turn_to(vm, this, rotation.or(0))?;
    this.set_all(
        vm,
        &[
            (MIRROR_UD, mirror_ud.or(false)),
            (MIRROR_LR, mirror_lr.or(false)),
            (BLOCKING, blocking.or(pixel_perfect(vm))),
        ],
    )?;
    this.call(vm, "set_scale", [scale.or(1)], set_scale)?;
    this.set_all(vm, &[(INTERACTION, mode), (TAGS, tags.or(no_tags))]).map(Value::from)
}

/// A plain `Sprite`, whatever the class of the original.
pub fn clone(vm: &mut Vm, this: Part, name: Value) -> PyResult {
    let mut args = [Value::Unbound; 14];
    let order = [PIXELS, NAME, X, Y, LAYER, SCALE, ROTATION, MIRROR_UD, MIRROR_LR, BLOCKING, INTERACTION];
    args[..11].copy_from_slice(&this.get_all(vm, order)?);
    args[0] = match Look::plain(vm, args[0]) {
        Ok(look) if look.height > 0 && numpy::int8_view(vm, args[0]).is_some() => look.to_array(vm)?,
        _ => call_method(vm, args[0], "tolist", &[])?,
    };
    args[1] = name.some().unwrap_or(args[1]);
    let tags = match this.get(vm, TAGS)? {
        tags @ Value::List(_) => vm.collect_items(tags).map(|tags| vm.new_list(tags))?,
        tags => call_method(vm, tags, "copy", &[])?,
    };
    args[11..].copy_from_slice(&[Value::True, Value::True, tags]);
    vm.call(Engine::class(vm, Kind::Sprite), &args)
}

fn turn_to(vm: &mut Vm, this: Part, degrees: Value) -> PyResult {
    this.call(vm, "_set_rotation", [degrees], store_rotation).map(|_| this.value)
}

fn store_rotation(vm: &mut Vm, this: Part, [degrees]: [Value; 1]) -> PyResult {
    let turn = vm.binary(BinOp::Mod, degrees, 360.into())?;
    let is_usual = this.is_stock() && matches!(turn, Value::Int(0 | 90 | 180 | 270));
    if !is_usual && !vm.attr(this.value, "VALID_ROTATIONS").and_then(|valid| vm.contains(valid, turn))? {
        return raise!(VALUE_ERROR, "Rotation must be one of {{0, 90, 180, 270}}, got {}", vm.str(degrees)?);
    }
    this.set(vm, ROTATION, turn).map(Value::from)
}

/// A scale of -1 halves a sprite, and -2 takes a third.
fn set_scale(vm: &mut Vm, this: Part, [scale]: [Value; 1]) -> PyResult {
    let scale = int(vm, scale).and_then(|scale| number(vm, scale))?;
    match scale {
        0 => return raise!(VALUE_ERROR, "Scale cannot be zero"),
        ..0 => check_divisible(this.get(vm, PIXELS).and_then(|pixels| Look::plain(vm, pixels))?, 1 - scale)?,
        _ => {}
    }
    this.set(vm, SCALE, scale).map(|()| this.value)
}

fn interaction(vm: &Vm, visible: bool, collidable: bool) -> Value {
    Engine::of(vm).interaction[2 * usize::from(!visible) + usize::from(!collidable)]
}

pub fn pixel_perfect(vm: &Vm) -> Value {
    Engine::of(vm).blocking[2]
}

/// Whether a sprite's mode is `TANGIBLE` or the other one of this number.
#[inline(always)]
fn is_tangible_or(vm: &mut Vm, this: Part, other: usize) -> PyResult<bool> {
    let (mode, modes) = (this.get(vm, INTERACTION)?, &Engine::of(vm).interaction);
    Ok(matches!(mode, Value::Instance(_)) && (mode == modes[0] || mode == modes[other]))
}

#[inline(always)]
pub fn is_visible(vm: &mut Vm, this: Part) -> PyResult<bool> {
    if this.is_stock() { is_tangible_or(vm, this, INTANGIBLE) } else { is_true(vm, this, "is_visible") }
}

#[inline(always)]
pub fn is_collidable(vm: &mut Vm, this: Part) -> PyResult<bool> {
    if this.is_stock() { is_tangible_or(vm, this, INVISIBLE) } else { is_true(vm, this, "is_collidable") }
}

#[cold]
fn is_true(vm: &mut Vm, this: Part, property: &str) -> PyResult<bool> {
    vm.attr(this.value, property).and_then(|value| vm.truthy(value))
}

/// The sprite gets a new array; views of the old one keep their colours.
fn color_remap(vm: &mut Vm, [this, old, new]: [Value; 3]) -> PyResult {
    let pixels = sprite(vm, this).get(vm, PIXELS)?;
    let narrow = |value| if let Value::Int(int) = value { i8::try_from(int).ok() } else { None };
    let remapped = match (numpy::int8_view(vm, pixels).is_some(), narrow(old), narrow(new)) {
        (true, wanted, Some(new)) if wanted.is_some() || old == Value::None => {
            let copy = Look::plain(vm, pixels)?.to_array(vm)?;
            for cell in numpy::int8_cells_mut(vm, copy).unwrap_or_default() {
                *cell = if wanted.map_or(*cell >= 0, |old| *cell == old) { new } else { *cell };
            }
            copy
        }
        // numpy decides the type of the result.
        _ => {
            let chosen = if old == Value::None {
                vm.compare(CmpOp::Ge, pixels, 0.into())?
            } else {
                vm.compare(CmpOp::Eq, pixels, old)?
            };
            vm.import_from("numpy", "where").and_then(|choose| vm.call(choose, &[chosen, new, pixels]))?
        }
    };
    with(vm, this, PIXELS, remapped)
}

#[inline]
fn placed(vm: &mut Vm, this: Part) -> PyResult<(Look, Area)> {
    let look = Look::of(vm, this)?;
    Ok((look, look.at(this.number(vm, X)?, this.number(vm, Y)?)))
}

pub fn collides(vm: &mut Vm, this: Part, [other, ignore_mode]: [Value; 2]) -> PyResult {
    vm.burn(20)?;
    let (other, [unblocked, _, exact]) = (sprite(vm, other), Engine::of(vm).blocking);
    let heeds_modes = !vm.truthy(ignore_mode)?;
    if this.value == other.value || heeds_modes && !(is_collidable(vm, this)? && is_collidable(vm, other)?) {
        return Ok(Value::False);
    }
    let modes = [this.get(vm, BLOCKING)?, other.get(vm, BLOCKING)?];
    if heeds_modes && modes.contains(&unblocked) {
        return Ok(Value::False);
    }
    let ((look_a, a), (look_b, b)) = (placed(vm, this)?, placed(vm, other)?);
    let boxes_meet = a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    if !boxes_meet || !modes.contains(&exact) {
        return Ok(boxes_meet.into());
    }
    let Some(shared) = a.overlap(b) else { return Ok(Value::False) };
    vm.burn(shared.cells())?;
    let (look_a, look_b) = (look_a.narrowed(vm)?, look_b.narrowed(vm)?);
    let (cells_a, cells_b) = (look_a.picture(vm)?, look_b.picture(vm)?);
    let touch = |x, y| cells_a.get(x - a.x, y - a.y) != CLEAR && cells_b.get(x - b.x, y - b.y) != CLEAR;
    Ok((shared.y..shared.y + shared.height).any(|y| (shared.x..shared.x + shared.width).any(|x| touch(x, y))).into())
}

/// One sprite of both, with this one in front.
pub fn merge(vm: &mut Vm, this: Part, [other]: [Value; 1]) -> PyResult {
    let other = sprite(vm, other);
    let ((front, a), (back, b)) = (placed(vm, this)?, placed(vm, other)?);
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let (right, bottom) = ((a.x + a.width).max(b.x + b.width), (a.y + a.height).max(b.y + b.height));
    let mut canvas = Canvas::new(vm, Area { x, y, width: right - x, height: bottom - y }, CLEAR)?;
    for (look, at) in [(back.narrowed(vm)?, b), (front.narrowed(vm)?, a)] {
        canvas.draw(look.picture(vm)?, at.x, at.y, Clear::Only);
    }
    let &Engine {
        blocking: [unblocked, boxed, exact], interaction: [tangible, intangible, invisible, removed], ..
    } = Engine::of(vm);
    let blocking = match (this.get(vm, BLOCKING)?, other.get(vm, BLOCKING)?) {
        (own, others) if own == unblocked || own == boxed && others == exact => others,
        (own, _) => own,
    };
    let mode = match (this.get(vm, INTERACTION)?, other.get(vm, INTERACTION)?) {
        (own, others) if own == removed || (own == invisible || own == intangible) && others == tangible => others,
        (own, _) => own,
    };
    let layer = this.number(vm, LAYER)?.max(other.number(vm, LAYER)?);
    let (own_tags, other_tags) = (this.get(vm, TAGS)?, other.get(vm, TAGS)?);
    let mut tags = vm.binary(BinOp::Add, own_tags, other_tags)?;
    for class in [class::SET, class::LIST] {
        tags = vm.call(Value::Class(class), &[tags])?;
    }
    let args = [canvas.into_array(vm), this.get(vm, NAME)?, x.into(), y.into(), layer.into(), blocking, mode, tags];
    let names = ["blocking", "interaction", "tags"].map(|name| vm.intern(name));
    vm.call_named(Engine::class(vm, Kind::Sprite), &args, &names)
}
