//! A board on a canvas.
//!
//! The canvas has one pixel a cell, and the style sheet scales it by a whole number of device pixels.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::Reflect;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData};
use yew::prelude::*;

use super::overlay::inked;
use crate::board::{Board, COLOUR_NAMES, SIDE};
use crate::web::settings::{Settings, use_settings};

/// A column and a row.
pub type Cell = (i32, i32);

const LAST: i32 = SIDE as i32 - 1;
/// Cells on each side of the middle one in the magnifier.
const LOUPE_REACH: i32 = 4;

/// What a screen wants to hear from its board.
#[derive(Clone, Default, PartialEq)]
pub struct Gestures {
    /// A cell was clicked, tapped, or chosen with the keyboard's cursor.
    pub on_click: Option<Callback<Cell>>,
    /// The pointer went down on one cell and came up on another. With the keyboard, Shift+Enter sets the first.
    pub on_drag: Option<Callback<(Cell, Cell)>>,
    /// The cell under the pointer or the keyboard's cursor.
    pub on_hover: Option<Callback<Option<Cell>>>,
}

#[derive(PartialEq, Properties)]
pub struct BoardProps {
    pub board: Board,
    #[prop_or(AttrValue::Static("Board"))]
    pub label: AttrValue,
    #[prop_or_default]
    pub gestures: Gestures,
    /// SVG drawn over the board, one unit a cell.
    #[prop_or_default]
    pub children: Html,
}

/// What the pointer or the keyboard is aiming at.
#[derive(Clone, Copy, Default, PartialEq)]
struct Aim {
    cell: Option<Cell>,
    /// Where the press began.
    from: Option<Cell>,
    by: Device,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Device {
    #[default]
    Mouse,
    Finger,
    Keyboard,
}

/// As wide as its parent allows.
#[component]
pub fn BoardView(props: &BoardProps) -> Html {
    let settings = use_settings();
    let canvas = use_node_ref();
    let values = use_node_ref();
    use_effect_with(
        (props.board.clone(), settings, canvas.clone(), values.clone()),
        |(board, settings, canvas, values)| {
            paint(canvas, board, *settings);
            print_values(values, board, *settings);
            // The values are drawn in device pixels, of which zooming or resizing gives the board another number.
            let (board, settings, values) = (board.clone(), *settings, values.clone());
            let print_again = move |_: &Event| _ = print_values(&values, &board, settings);
            let listener = settings.cell_values.then(|| EventListener::new(&window(), "resize", print_again));
            || drop(listener)
        },
    );

    let aim = use_mut_ref(Aim::default);
    let refresh = use_force_update();
    let shown = *aim.borrow();
    let Gestures { on_click, on_drag, on_hover } = props.gestures.clone();
    let draggable = on_drag.is_some();
    let pickable = draggable || on_click.is_some();
    let interactive = pickable || on_hover.is_some();
    let steer = {
        let canvas = canvas.clone();
        Callback::from(move |event: Event| {
            let before = *aim.borrow();
            let (after, stroke) = match event.dyn_ref::<PointerEvent>() {
                Some(event) => before.follow_pointer(event, cell_at(&canvas, event)),
                None => before.follow_keys(&event),
            };
            aim.replace(after);
            if after != before {
                refresh.force_update();
            }
            if let Some(on_hover) = on_hover.as_ref().filter(|_| after.cell != before.cell) {
                on_hover.emit(after.cell);
            }
            match (stroke, &on_drag, &on_click) {
                (Some((from, to)), Some(on_drag), _) if from != to => on_drag.emit((from, to)),
                (Some((from, to)), _, Some(on_click)) if from == to || before.by != Device::Mouse => on_click.emit(to),
                // A mouse may slip by a cell as it clicks. Any further is a change of mind.
                (Some((from, to)), _, Some(on_click)) if (from.0 - to.0).abs().max((from.1 - to.1).abs()) <= 1 => {
                    on_click.emit(from);
                }
                _ => {}
            }
        })
    };
    let pointer = interactive.then(|| steer.reform(|event: PointerEvent| Event::clone(&event)));

    html! {
        <div class={classes!("board", pickable.then_some("pickable"))} aria-label={props.label.clone()}
            role={if interactive { "application" } else { "img" }} tabindex={interactive.then_some("0")}
            onpointerdown={pointer.clone()} onpointermove={pointer.clone()} onpointerup={pointer.clone()}
            onpointercancel={pointer.clone()} onpointerleave={pointer}
            onkeydown={interactive.then(|| steer.reform(|event: KeyboardEvent| Event::clone(&event)))}
            onblur={interactive.then(|| steer.reform(|event: FocusEvent| Event::clone(&event)))}>
            <canvas ref={canvas} width="64" height="64" />
            if settings.cell_values {
                <canvas ref={values} class="values" />
            }
            <svg viewBox="0 0 64 64" aria-hidden="true">
                {props.children.clone()}
                if let Some(cell) = shown.cell {
                    {cursor(shown.from.filter(|_| draggable).unwrap_or(cell), cell, shown.by)}
                }
            </svg>
            if let Some(cell) = shown.cell {
                if shown.by == Device::Finger && shown.from.is_some() && pickable {
                    {loupe(&props.board, cell, settings)}
                }
            }
            if interactive {
                <span class="unseen" aria-live="polite">
                    {shown.cell.filter(|_| shown.by == Device::Keyboard).map(|cell| speak(&props.board, cell))}
                </span>
            }
        </div>
    }
}

/// A press that has ended: where it began, and where it was let go.
type Stroke = Option<(Cell, Cell)>;

impl Aim {
    fn follow_pointer(self, event: &PointerEvent, cell: Option<Cell>) -> (Self, Stroke) {
        let by = if event.pointer_type() == "mouse" { Device::Mouse } else { Device::Finger };
        match event.type_().as_str() {
            // A second finger means a pinch, not a tap.
            _ if !event.is_primary() => (Self::default(), None),
            "pointerdown" if event.button() == 0 => (Self { cell, from: cell, by }, None),
            "pointerup" => (Self { cell, from: None, by }, self.from.zip(cell)),
            "pointermove" => (Self { cell, by, ..self }, None),
            // A finger leaves as it lifts, and its cell should stay marked.
            "pointerleave" if by == Device::Finger => (self, None),
            _ => (Self::default(), None),
        }
    }

    /// The cursor stays away until Enter calls for it, since the arrow keys have other work on most screens.
    fn follow_keys(self, event: &Event) -> (Self, Stroke) {
        let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return (Self::default(), None) };
        let step = if event.shift_key() { 8 } else { 1 };
        let moved = |x: i32, y: i32| Self { cell: Some((x.clamp(0, LAST), y.clamp(0, LAST))), ..self };
        let outcome = match (event.key().as_str(), self.cell.filter(|_| self.by == Device::Keyboard)) {
            ("Enter", _) if event.repeat() => (self, None),
            ("Enter", None) => (Self { cell: self.cell.or(Some((32, 32))), from: None, by: Device::Keyboard }, None),
            ("Enter", Some(cell)) if event.shift_key() => (Self { from: Some(cell), ..self }, None),
            ("Enter", Some(cell)) => (Self { from: None, ..self }, Some((self.from.unwrap_or(cell), cell))),
            ("Escape", Some(_)) => (Self::default(), None),
            ("ArrowLeft", Some((x, y))) => (moved(x - step, y), None),
            ("ArrowRight", Some((x, y))) => (moved(x + step, y), None),
            ("ArrowUp", Some((x, y))) => (moved(x, y - step), None),
            ("ArrowDown", Some((x, y))) => (moved(x, y + step), None),
            _ => return (self, None),
        };
        event.prevent_default();
        outcome
    }
}

fn cell_at(canvas: &NodeRef, event: &PointerEvent) -> Option<Cell> {
    let area = canvas.cast::<Element>()?.get_bounding_client_rect();
    // web-sys rounds these to whole CSS pixels, which on a phone can be a fifth of a cell.
    let along = |name: &str, start: f64, length: f64| {
        let share = (Reflect::get(event, &name.into()).ok()?.as_f64()? - start) / length;
        (0.0..1.0).contains(&share).then_some((share * SIDE as f64) as i32)
    };
    along("clientX", area.left(), area.width()).zip(along("clientY", area.top(), area.height()))
}

fn context(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    canvas.get_context("2d").ok().flatten().map(JsCast::unchecked_into)
}

fn paint(canvas: &NodeRef, board: &Board, settings: Settings) -> Option<()> {
    let colours: [[u8; 4]; 17] = std::array::from_fn(|cell| {
        let [red, green, blue] = settings.rgb(cell as u8);
        [red, green, blue, 255]
    });
    let pixels: Vec<[u8; 4]> = board.cells().iter().map(|&cell| colours[usize::from(cell.min(16))]).collect();
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), SIDE as u32).ok()?;
    context(&canvas.cast()?)?.put_image_data(&image, 0.0, 0.0).ok()
}

fn print_values(canvas: &NodeRef, board: &Board, settings: Settings) -> Option<()> {
    let canvas: HtmlCanvasElement = canvas.cast()?;
    let size = (canvas.get_bounding_client_rect().width() * window().device_pixel_ratio()).round();
    let pitch = size / SIDE as f64;
    canvas.set_width(size as u32);
    canvas.set_height(size as u32);
    // Nothing this small can be read, and thumbnails are many.
    let context = context(&canvas).filter(|_| pitch >= 5.0)?;
    context.set_font(&format!("600 {}px ui-monospace, monospace", pitch * 0.9));
    context.set_text_align("center");
    context.set_text_baseline("middle");
    for colour in 0..=16 {
        let [red, green, blue] = settings.rgb(colour).map(u32::from);
        context.set_fill_style_str(if 3 * red + 6 * green + blue > 1200 { "#000" } else { "#fff" });
        let digit = char::from_digit(colour.into(), 16).unwrap_or('?').to_string();
        for (index, _) in board.cells().iter().enumerate().filter(|&(_, &cell)| cell.min(16) == colour) {
            let (x, y) = ((index % SIDE) as f64 + 0.5, (index / SIDE) as f64 + 0.55);
            context.fill_text(&digit, x * pitch, y * pitch).ok()?;
        }
    }
    Some(())
}

fn cursor(from: Cell, to: Cell, by: Device) -> Html {
    let (x, y) = (from.0.min(to.0), from.1.min(to.1));
    let (width, height) = ((from.0 - to.0).abs() + 1, (from.1 - to.1).abs() + 1);
    let mut path = format!("M{x} {y}h{width}v{height}h-{width}z");
    if by == Device::Keyboard {
        path += &format!("M{}.5 {}v-2m0 5v2M{} {}.5h-2m5 0h2", to.0, to.1 - 1, to.0 - 1, to.1);
    }
    inked(path)
}

/// The cells under a finger, enlarged where the finger does not hide them.
fn loupe(board: &Board, (x, y): Cell, settings: Settings) -> Html {
    let span = || -LOUPE_REACH..=LOUPE_REACH;
    let cells = span().flat_map(|dy| span().map(move |dx| (dx, dy))).filter_map(|(dx, dy)| {
        Some(html! { <path d={format!("M{dx} {dy}h1v1h-1z")} fill={settings.css(board.get(x + dx, y + dy)?)} /> })
    });
    let side = 2 * LOUPE_REACH + 1;
    html! {
        <svg class={classes!("loupe", (x < 32 && y < 32).then_some("aside"))} aria-hidden="true"
            viewBox={format!("-{LOUPE_REACH} -{LOUPE_REACH} {side} {side}")}>
            {for cells}
            {cursor((0, 0), (0, 0), Device::Finger)}
        </svg>
    }
}

fn speak(board: &Board, (x, y): Cell) -> String {
    let colour = board.get(x, y).and_then(|cell| COLOUR_NAMES.get(usize::from(cell)));
    format!("{x}, {y}: {}", colour.unwrap_or(&"no colour"))
}

#[derive(PartialEq, Properties)]
pub struct SwatchProps {
    pub colour: u8,
}

/// A small square of a cell's colour, to go beside its name or value.
#[component]
pub fn Swatch(props: &SwatchProps) -> Html {
    let settings = use_settings();
    html! { <span class="swatch" style={format!("background:{}", settings.css(props.colour))} /> }
}
