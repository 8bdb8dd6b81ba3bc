//! `Camera`.

use super::canvas::{Area, Canvas, Clear};
use super::level::{layer, sort_by_rank};
use super::part::{Engine, Field, Kind, Part, call_method, fields, int, number, shift};
use super::picture::Look;
use super::sprite::{self, is_visible, sprite};
use crate::numpy;
use crate::python::*;

fields! {
    X "_x", Y "_y", WIDTH "_width", HEIGHT "_height", BACKGROUND "_background", LETTER_BOX "_letter_box",
    INTERFACES "_interfaces",
}

const SIDE: i64 = crate::board::SIDE as i64;
const SCREEN: Area = Area { x: 0, y: 0, width: SIDE, height: SIDE };
const PROPERTIES: [(&str, Field); 6] =
    [("x", X), ("y", Y), ("width", WIDTH), ("height", HEIGHT), ("background", BACKGROUND), ("letter_box", LETTER_BOX)];

pub fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    Engine::define(vm, module, (Kind::Camera, "Camera"), FIELDS, |class| {
        for (name, field) in PROPERTIES {
            class.property(
                name,
                move |vm, [this]| camera(vm, this).get(vm, field),
                move |vm, [this, value]| store(vm, this, field, value),
            );
        }
        class
            .value("MAX_DIMENSION", SIDE.into())
            .method("__init__", "self, x=, y=, width=, height=, background=, letter_box=, interfaces=", init)
            .method("resize", "self, width, height", |vm, [this, width, height]| resize(vm, this, width, height))
            .method("move", "self, dx, dy", |vm, [this, dx, dy]| shift(vm, camera(vm, this), [(X, dx), (Y, dy)]))
            .method("replace_interface", "self, new_interfaces", |vm, [this, interfaces]| {
                replace_interfaces(vm, this, interfaces)
            })
            .method("display_to_grid", "self, display_x, display_y", display_to_grid)
            .method("_calculate_scale_and_offset", "self", |vm, [this]| scale_and_offset(vm, camera(vm, this), []))
            .method("_raw_render", "self, sprites", |vm, [this, sprites]| view(vm, camera(vm, this), [sprites]))
            .method("render", "self, sprites", render);
    })
}

fn camera(vm: &Vm, value: Value) -> Part {
    Part::new(vm, Kind::Camera, value)
}

fn init(vm: &mut Vm, [this, x, y, width, height, background, letter_box, interfaces]: [Value; 8]) -> PyResult {
    let (width, height, part) = (width.or(SIDE), height.or(SIDE), camera(vm, this));
    if ![vm.float(width)?, vm.float(height)?].iter().all(|size| (0.0..=SIDE as f64).contains(size)) {
        return raise!(VALUE_ERROR, "Camera dimensions cannot exceed 64x64 pixels and must be positive");
    }
    part.set_all(vm, &[(X, x.or(0)), (Y, y.or(0))])?;
    resize(vm, this, width, height)?;
    part.set_all(vm, &[(BACKGROUND, background.or(5)), (LETTER_BOX, letter_box.or(5))])?;
    replace_interfaces(vm, this, interfaces)
}

/// The setter of each property.
fn store(vm: &mut Vm, this: Value, field: Field, value: Value) -> PyResult {
    let value = if field.0 < BACKGROUND.0 { int(vm, value)? } else { value };
    if [WIDTH.0, HEIGHT.0].contains(&field.0) && vm.test(CmpOp::Gt, value, SIDE.into())? {
        return raise!(VALUE_ERROR, "{} cannot exceed 64 pixels", if field.0 == WIDTH.0 { "Width" } else { "Height" });
    }
    camera(vm, this).set(vm, field, value).map(Value::from)
}

fn resize(vm: &mut Vm, this: Value, width: Value, height: Value) -> PyResult {
    for (name, size) in [("width", width), ("height", height)] {
        let name = vm.intern(name);
        vm.set_attr(this, name, size)?;
    }
    Ok(Value::None)
}

fn replace_interfaces(vm: &mut Vm, this: Value, interfaces: Value) -> PyResult {
    let list = if vm.truthy(interfaces)? { vm.collect_items(interfaces)? } else { Vec::new() };
    let list = vm.new_list(list);
    camera(vm, this).set(vm, INTERFACES, list).map(Value::from)
}

/// The whole-number scale at which a view fits the screen, and where its corner then is.
fn fit(width: i64, height: i64) -> PyResult<[i64; 3]> {
    if width == 0 || height == 0 {
        return raise!(ZERO_DIVISION_ERROR, "integer division or modulo by zero");
    } else if width < 0 || height < 0 || width.max(height) > SIDE {
        return Err(Error::unsupported(format_args!("a camera of {width} by {height} cells")));
    }
    let scale = SIDE / width.max(height);
    Ok([scale, (SIDE - width * scale) / 2, (SIDE - height * scale) / 2])
}

fn scale_and_offset(vm: &mut Vm, this: Part, []: [Value; 0]) -> PyResult {
    let fitted = fit(this.number(vm, WIDTH)?, this.number(vm, HEIGHT)?)?;
    Ok(vm.new_tuple(&fitted.map(Value::Int)))
}

fn display_to_grid(vm: &mut Vm, [this, x, y]: [Value; 3]) -> PyResult {
    let this = camera(vm, this);
    let [width, height] = [WIDTH, HEIGHT].map(|field| this.public(vm, field).and_then(|size| number(vm, size)));
    let (width, height) = (width?, height?);
    let ([scale, left, top], mut cell) = (fit(width, height)?, Vec::new());
    for (at, margin, size, origin) in [(vm.float(x)?, left, width, X), (vm.float(y)?, top, height, Y)] {
        let within = (at - margin as f64) / scale as f64;
        if !(0.0..size as f64).contains(&within) {
            return Ok(Value::None);
        }
        cell.push(this.public(vm, origin).and_then(|origin| vm.binary(BinOp::Add, (within as i64).into(), origin))?);
    }
    Ok(vm.new_tuple(&cell))
}

fn colour(vm: &mut Vm, this: Part, field: Field) -> PyResult<i8> {
    let colour = this.get(vm, field).and_then(|colour| int(vm, colour))?;
    i8::try_from(vm.index(colour)?).map_err(|_| Error::unsupported("a camera colour outside -128 to 127"))
}

/// What the camera sees, a cell for a cell.
fn view(vm: &mut Vm, this: Part, [sprites]: [Value; 1]) -> PyResult {
    let area = Area {
        x: this.number(vm, X)?,
        y: this.number(vm, Y)?,
        width: this.number(vm, WIDTH)?,
        height: this.number(vm, HEIGHT)?,
    };
    let mut canvas = colour(vm, this, BACKGROUND).and_then(|background| Canvas::new(vm, area, background))?;
    let mut shown = Vec::with_capacity(vm.quick_len(sprites).unwrap_or_default());
    if vm.truthy(sprites)? {
        vm.for_each(sprites, |vm, each| {
            let each = sprite(vm, each);
            if is_visible(vm, each)? {
                shown.push((layer(vm, each)?, each));
            }
            vm.burn(20)
        })?;
    }
    sort_by_rank(&mut shown);
    for (_, each) in shown {
        let look = Look::of(vm, each)?;
        let (x, y) = (each.coordinate(vm, sprite::X)?, each.coordinate(vm, sprite::Y)?);
        if area.overlap(look.at(x, y)).is_some() {
            let fuel = canvas.draw(look.narrowed(vm)?.picture(vm)?, x, y, Clear::Negative);
            vm.burn(fuel)?;
        }
    }
    Ok(canvas.into_array(vm))
}

/// The view, scaled and centred on the screen, under each of the interfaces.
fn render(vm: &mut Vm, [this, sprites]: [Value; 2]) -> PyResult {
    let this = camera(vm, this);
    if !this.is_stock() && vm.attr(this.value, "MAX_DIMENSION")? != SIDE.into() {
        return Err(Error::unsupported("a screen that is not 64 cells across"));
    }
    let mut canvas = colour(vm, this, LETTER_BOX).and_then(|letter_box| Canvas::new(vm, SCREEN, letter_box))?;
    let seen = this.call(vm, "_raw_render", [sprites], view).and_then(|seen| numpy::to_int8(vm, seen))?;
    let fitted =
        this.call(vm, "_calculate_scale_and_offset", [], scale_and_offset).and_then(|fitted| vm.unpack(fitted, 3))?;
    let (scale, x, y) = (number(vm, fitted[0])?, number(vm, fitted[1])?, number(vm, fitted[2])?);
    let look = Look::plain(vm, seen)?.scaled(scale.max(1))?;
    if x < 0 || y < 0 || x + look.width > SIDE || y + look.height > SIDE {
        return Err(Error::unsupported("a camera view that does not fit on the screen"));
    }
    canvas.draw(look.picture(vm)?, x, y, Clear::Nothing);
    let (mut screen, interfaces) = (canvas.into_array(vm), this.get(vm, INTERFACES)?);
    vm.for_each(interfaces, |vm, interface| {
        call_method(vm, interface, "render_interface", &[screen]).map(|drawn| screen = drawn)
    })?;
    Ok(screen)
}
