//! `Level`.

use super::canvas::CLEAR;
use super::part::{Engine, Kind, Part, call_method, expose, fields};
use super::picture::Look;
use super::sprite::{self, BLOCKING, LAYER, TAGS, X, Y, is_collidable, pixel_perfect, sprite};
use crate::python::modules::copy::deepcopy;
use crate::python::*;

fields! {
    SPRITES "_sprites", GRID_SIZE "_grid_size", DATA "_data", NAME "_name", AREAS "_placeable_areas",
    NEED_SORT "_need_sort", SORTED "_sorted_sprites",
}

const MERGE_STATIC: &str = "_merge_sys_static_pixel_perfect_on_init";

pub fn define(vm: &mut Vm, module: Id<Module>) -> PyResult<()> {
    Engine::define(vm, module, (Kind::Level, "Level"), FIELDS, |class| {
        expose(class, "name grid_size placeable_areas");
        // As in the official engine, levels made without data all share one dict.
        let no_data = Value::Dict(class.vm.new_dict());
        class.vm.pin(no_data);
        class
            .method("__init__", "self, sprites=, grid_size=, data=, name=, placeable_areas=", move |vm, args| {
                init(vm, args, no_data)
            })
            .method(MERGE_STATIC, "self", |vm, [this]| merge_static(vm, level(vm, this), []))
            .method("clone", "self", clone)
            .method("get_data", "self, key", |vm, [this, key]| match level(vm, this).get(vm, DATA)? {
                Value::Dict(data) => vm.dict_get(data, key).map(Value::from),
                data => call_method(vm, data, "get", &[key]),
            })
            .method("add_sprite", "self, sprite", |vm, [this, added]| {
                let list = sprite_list(vm, this)?;
                vm.list_push(list, added);
                level(vm, this).set(vm, NEED_SORT, true).map(Value::from)
            })
            .method("remove_sprite", "self, sprite", |vm, [this, removed]| {
                sprite_list(vm, this).and_then(|list| vm.list_remove(list, removed)).map(|_| Value::None)
            })
            .method("remove_all_sprites", "self", |vm, [this]| {
                let empty = vm.new_list(Vec::new());
                level(vm, this).set(vm, SPRITES, empty).map(Value::from)
            });
        define_queries(class);
    })
}

fn define_queries(class: &mut Definer) {
    class
        .method("get_sprites", "self", |vm, [this]| sprites(vm, this).map(|all| vm.new_list(all)))
        .method("get_sprites_by_name", "self, name", |vm, [this, name]| {
            select(vm, this, |vm, each| each.public(vm, sprite::NAME).and_then(|own| vm.eq(own, name)))
        })
        .method("get_sprites_by_tag", "self, tag", |vm, [this, tag]| {
            select(vm, this, |vm, each| has_tag(vm, each, tag))
        })
        .method("get_sprites_by_tags", "self, tags", |vm, [this, tags]| {
            let any = vm.truthy(tags)?;
            select(vm, this, |vm, each| Ok(any && !some_tag(vm, each, tags, false)?))
        })
        .method("get_sprites_by_any_tag", "self, tags", |vm, [this, tags]| {
            select(vm, this, |vm, each| some_tag(vm, each, tags, true))
        })
        .method("get_all_tags", "self", |vm, [this]| {
            let all = vm.heap.alloc(Set::new(false));
            sprites(vm, this)?
                .into_iter()
                .try_for_each(|each| sprite(vm, each).public(vm, TAGS).and_then(|tags| vm.set_update(all, tags)))?;
            Ok(Value::Set(all))
        })
        .method("get_sprite_at", "self, x, y, tag=, ignore_collidable=", sprite_at)
        .method("collides_with", "self, sprite, ignoreMode=", |vm, [this, moved, ignore_mode]| {
            let (moved, names) = (sprite(vm, moved), ["other", "ignoreMode"].map(|name| vm.intern(name)));
            select(vm, this, |vm, other| {
                let args = [other.value, ignore_mode.or(false)];
                let collides = match moved.is_stock() {
                    true => sprite::collides(vm, moved, args)?,
                    false => {
                        vm.attr(moved.value, "collides_with").and_then(|method| vm.call_named(method, &args, &names))?
                    }
                };
                vm.truthy(collides)
            })
        });
}

fn level(vm: &Vm, value: Value) -> Part {
    Part::new(vm, Kind::Level, value)
}

fn sprite_list(vm: &mut Vm, this: Value) -> PyResult<Id<List>> {
    level(vm, this).get(vm, SPRITES).and_then(|list| vm.list(list))
}

fn sprites(vm: &mut Vm, this: Value) -> PyResult<Vec<Value>> {
    level(vm, this).get(vm, SPRITES).and_then(|list| vm.collect_items(list))
}

/// A list of the sprites that pass a test.
fn select(vm: &mut Vm, this: Value, mut test: impl FnMut(&mut Vm, Part) -> PyResult<bool>) -> PyResult {
    let (list, mut chosen) = (level(vm, this).get(vm, SPRITES)?, Vec::new());
    vm.for_each(list, |vm, each| test(vm, sprite(vm, each)).map(|passes| chosen.extend(passes.then_some(each))))?;
    Ok(vm.new_list(chosen))
}

#[inline]
fn has_tag(vm: &mut Vm, sprite: Part, tag: Value) -> PyResult<bool> {
    let tags = sprite.public(vm, TAGS)?;
    vm.contains(tags, tag)
}

/// Whether the sprite has, or lacks, any of the tags.
fn some_tag(vm: &mut Vm, sprite: Part, tags: Value, has: bool) -> PyResult<bool> {
    let mut tags = vm.iter(tags)?;
    while let Some(tag) = tags.next(vm)? {
        if has_tag(vm, sprite, tag)? == has {
            return Ok(true);
        }
    }
    Ok(false)
}

fn init(vm: &mut Vm, [this, given, grid_size, data, name, areas]: [Value; 6], no_data: Value) -> PyResult {
    let (this, any) = (level(vm, this), vm.truthy(given)?);
    let list = if any { vm.collect_items(given)? } else { Vec::new() };
    let (list, areas) = (vm.new_list(list), areas.some().unwrap_or_else(|| vm.new_list(Vec::new())));
    let name = name.given().unwrap_or_else(|| vm.new_str("Level"));
    this.set_all(
        vm,
        &[
            (SPRITES, list),
            (GRID_SIZE, grid_size.or(())),
            (DATA, data.or(no_data)),
            (NAME, name),
            (AREAS, areas),
            (NEED_SORT, Value::True),
        ],
    )?;
    if any { this.call(vm, MERGE_STATIC, [], merge_static).map(|_| Value::None) } else { Ok(Value::None) }
}

/// Makes one sprite of each layer's static ones, and moves those to the end.
fn merge_static(vm: &mut Vm, this: Part, []: [Value; 0]) -> PyResult {
    let tag = vm.intern("sys_static");
    let (tag, mut loose, mut layers) =
        (vm.name_value(tag), Vec::new(), indexmap::IndexMap::<_, Vec<_>, foldhash::fast::FixedState>::default());
    for value in sprites(vm, this.value)? {
        let each = sprite(vm, value);
        if each.public(vm, BLOCKING)? == pixel_perfect(vm) && has_tag(vm, each, tag)? {
            layers.entry(layer(vm, each)?).or_default().push(value);
        } else {
            loose.push(value);
        }
    }
    for (_, group) in layers {
        loose.push(
            group[1..]
                .iter()
                .try_fold(group[0], |merged, &next| sprite(vm, merged).call(vm, "merge", [next], sprite::merge))?,
        );
    }
    let list = vm.new_list(loose);
    this.set(vm, SPRITES, list).map(Value::from)
}

fn clone(vm: &mut Vm, [this]: [Value; 1]) -> PyResult {
    let copies = sprites(vm, this)?
        .into_iter()
        .map(|each| sprite(vm, each).call(vm, "clone", [], |vm, each, []| sprite::clone(vm, each, Value::None)));
    let (copies, this) = (copies.collect::<PyResult<_>>()?, level(vm, this));
    let data = this.get(vm, DATA).and_then(|data| deepcopy(vm, data))?;
    let args = [vm.new_list(copies), this.get(vm, GRID_SIZE)?, data, this.get(vm, NAME)?, this.get(vm, AREAS)?];
    vm.call(Engine::class(vm, Kind::Level), &args)
}

#[inline(always)]
pub fn layer(vm: &mut Vm, sprite: Part) -> PyResult<i64> {
    sprite.coordinate(vm, LAYER)
}

/// Lowest first, keeping ties in order.
pub fn sort_by_rank(sprites: &mut [(i64, Part)]) {
    sprites.sort_by_key(|&(rank, _)| rank);
}

/// The sprites from front to back. The official engine sorts again only when a sprite is added or their number has
/// changed, so this order can be out of date, and games depend on that.
fn front_to_back(vm: &mut Vm, this: Part) -> PyResult {
    if !this.get(vm, NEED_SORT).and_then(|needed| vm.truthy(needed))? {
        let (sorted, all) = (this.get(vm, SORTED)?, this.get(vm, SPRITES)?);
        if sorted != Value::None && vm.len(sorted)? == vm.len(all)? {
            return Ok(sorted);
        }
    }
    let layered = sprites(vm, this.value)?.into_iter().map(|each| {
        let each = sprite(vm, each);
        Ok((-layer(vm, each)?, each))
    });
    let mut layered = layered.collect::<PyResult<Vec<_>>>()?;
    vm.burn(10 * layered.len())?;
    sort_by_rank(&mut layered);
    let sorted = vm.new_list(layered.into_iter().map(|(_, each)| each.value).collect());
    this.set_all(vm, &[(SORTED, sorted), (NEED_SORT, Value::False)]).map(|()| sorted)
}

fn sprite_at(vm: &mut Vm, [this, x, y, tag, ignore_collidable]: [Value; 5]) -> PyResult {
    let (ignore_collidable, point) = (vm.truthy(ignore_collidable)?, [vm.float(x)?, vm.float(y)?]);
    let mut all = front_to_back(vm, level(vm, this)).and_then(|sorted| vm.iter(sorted))?;
    while let Some(value) = all.next(vm)? {
        let each = sprite(vm, value);
        vm.burn(8)?;
        if !ignore_collidable && !is_collidable(vm, each)? {
            continue;
        }
        let (left, top) = (each.coordinate(vm, X)?, each.coordinate(vm, Y)?);
        let offset = [point[0] - left as f64, point[1] - top as f64];
        if !(offset[0] >= 0.0 && offset[1] >= 0.0) {
            continue;
        }
        let look = Look::of(vm, each)?;
        let mut size = |name, stock: i64| match each.is_stock() {
            true => Ok(stock as f64),
            false => vm.attr(value, name).and_then(|size| vm.float(size)),
        };
        if offset[0] >= size("width", look.width)? || offset[1] >= size("height", look.height)? {
            continue;
        }
        if each.public(vm, BLOCKING)? == pixel_perfect(vm) {
            let (Ok(x), Ok(y)) = (vm.index(x), vm.index(y)) else {
                return raise!(INDEX_ERROR, "only integers are valid indices");
            };
            if x - left >= look.width || y - top >= look.height {
                return raise!(INDEX_ERROR, "index is out of bounds");
            } else if look.narrowed(vm)?.picture(vm)?.get(x - left, y - top) == CLEAR {
                continue;
            }
        }
        if tag.some().map_or(Ok(true), |tag| has_tag(vm, each, tag))? {
            return Ok(value);
        }
    }
    Ok(Value::None)
}
