//! Charts in SVG. Everything is placed in per cent, so a chart fills its box while its text keeps the page's size.

use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// A place in the data's own units.
pub type Point = (f64, f64);

/// A chart being drawn, back to front. Classes are those of `www/styles/plot.css`.
pub struct Plot {
    /// The values at the left and right edges.
    x: (f64, f64),
    /// The values at the bottom and top edges.
    y: (f64, f64),
    parts: Vec<Html>,
}

fn element(name: &'static str, class: &str, attributes: &[(&'static str, String)], child: Option<Html>) -> Html {
    let mut tag = VTag::new(name);
    tag.add_attribute("class", class.to_owned());
    attributes.iter().for_each(|(name, value)| tag.add_attribute(name, value.clone()));
    tag.add_children(child);
    tag.into()
}

fn per_cent(value: f64) -> String {
    format!("{value:.2}%")
}

impl Plot {
    pub fn new(x: (f64, f64), y: (f64, f64)) -> Self {
        Self { x, y, parts: Vec::new() }
    }

    /// From the top left, in per cent.
    fn place(&self, (x, y): Point) -> Point {
        (100.0 * (x - self.x.0) / (self.x.1 - self.x.0), 100.0 * (self.y.1 - y) / (self.y.1 - self.y.0))
    }

    /// Names the vertical axis, and rules a line across at each value.
    pub fn y_axis(&mut self, title: &str, ticks: &[f64]) {
        for &tick in ticks {
            self.line("rule", &[(self.x.0, tick), (self.x.1, tick)]);
            self.text("tick west", (self.x.0, tick), format!("{tick:.0}"));
        }
        self.text("y-title", (self.x.0, self.y.1), title);
    }

    /// Names the horizontal axis, and labels values along it.
    pub fn x_axis(&mut self, title: &str, ticks: impl IntoIterator<Item = (f64, String)>) {
        self.line("axis", &[(self.x.0, self.y.0), (self.x.1, self.y.0)]);
        for (tick, label) in ticks {
            self.text("tick south", (tick, self.y.0), label);
        }
        self.text("x-title", (self.x.0.midpoint(self.x.1), self.y.0), title);
    }

    /// Joins points. With the class `area` the shape is filled.
    pub fn line(&mut self, class: &str, points: &[Point]) {
        let points = points.iter().map(|&point| self.place(point)).map(|(x, y)| format!("{x:.2},{y:.2} "));
        let line = element("polyline", class, &[("points", points.collect())], None);
        // A list of points cannot be in per cent, so it gets a stretched drawing of its own.
        let stretched = [("viewBox", "0 0 100 100".into()), ("preserveAspectRatio", "none".into())];
        self.parts.push(element("svg", "", &stretched, Some(line)));
    }

    /// A box, from its bottom left corner to its top right.
    pub fn bar(&mut self, class: &str, from: Point, to: Point) {
        let ((left, bottom), (right, top)) = (self.place(from), self.place(to));
        let sides = [("x", left), ("y", top), ("width", right - left), ("height", bottom - top)];
        self.parts.push(element("rect", class, &sides.map(|(name, value)| (name, per_cent(value))), None));
    }

    pub fn dot(&mut self, class: &str, at: Point) {
        let (x, y) = self.place(at);
        let attributes = [("cx", per_cent(x)), ("cy", per_cent(y)), ("r", "0.4em".into())];
        self.parts.push(element("circle", class, &attributes, None));
    }

    /// A class such as `north` or `east` puts the text on that side of the point.
    pub fn text(&mut self, class: &str, at: Point, text: impl AsRef<str>) {
        let (x, y) = self.place(at);
        self.parts.push(element("text", class, &[("x", per_cent(x)), ("y", per_cent(y))], Some(text.as_ref().into())));
    }

    /// The chart. `label` says in words what it shows. `on_drag` hears where the pointer is while it is pressed, and
    /// whether the press has just begun; give the keyboard a control that does the same.
    pub fn view(self, label: String, on_drag: Option<Callback<(Point, bool)>>) -> Html {
        let (x, y) = (self.x, self.y);
        let class = classes!("graph", on_drag.as_ref().map(|_| "draggable"));
        let drag = on_drag.map(|on_drag| {
            Callback::from(move |event: PointerEvent| {
                let Some(area) = event.target_dyn_into::<Element>().filter(|_| event.buttons() == 1) else { return };
                let began = event.type_() == "pointerdown";
                if began {
                    let _ = area.set_pointer_capture(event.pointer_id());
                }
                let edges = area.get_bounding_client_rect();
                let across = ((f64::from(event.client_x()) - edges.left()) / edges.width()).clamp(0.0, 1.0);
                let down = ((f64::from(event.client_y()) - edges.top()) / edges.height()).clamp(0.0, 1.0);
                on_drag.emit(((x.0 + across * (x.1 - x.0), y.1 - down * (y.1 - y.0)), began));
            })
        });
        html! {
            <div {class} role="img" aria-label={label}>
                <div onpointerdown={drag.clone()} onpointermove={drag}><svg>{for self.parts}</svg></div>
            </div>
        }
    }
}
