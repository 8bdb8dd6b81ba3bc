//! A small picture for each lesson's card.

use yew::prelude::*;

/// On a 120×48 grid: what is drawn faintly, what is filled, and what is drawn boldly.
const MOTIFS: [[&str; 3]; 9] = [
    ["M4 2h72v28h36v16H60V18H4z", "M12 5a5 5 0 100 10 5 5 0 000-10z", "M22 10h46v28h30m-4-4l4 4-4 4"],
    ["M4 2v44h112", "M50 28a4 4 0 100 8 4 4 0 000-8z", "M4 6h24C36 26 56 41 116 44"],
    ["M62 6h23v40H62zM88 6h28v40H88z", "M4 6h7v40H4zM14 6h11v40H14zM28 6h14v40H28zM45 6h14v40H45z", ""],
    [
        "M32 18h10v12H32zM46 18h10v12H46z",
        "M4 18h10v12H4zM18 18h10v12H18zM92 18h10v12H92zM106 18h10v12h-10z",
        "M81 26a7 7 0 11-2-7l3 3m0-6v6h-6",
    ],
    [
        "M4 6h24M4 15h34M4 24h46M4 33h62M4 42h104",
        "M28 3a3 3 0 100 6 3 3 0 000-6zM38 12a3 3 0 100 6 3 3 0 000-6zM50 21a3 3 0 100 6 3 3 0 000-6z\
         M66 30a3 3 0 100 6 3 3 0 000-6zM108 39a3 3 0 100 6 3 3 0 000-6z",
        "M50 1v46",
    ],
    ["M68 46h12M84 46h12M100 46h12", "M4 4h12v42H4zM20 10h12v36H20zM36 16h12v30H36zM52 12h12v34H52z", "M2 28h114"],
    [
        "M4 2v44h112M34 8l54 18M48 10l54 28",
        "M34 4a4 4 0 100 8 4 4 0 000-8zM48 6a4 4 0 100 8 4 4 0 000-8z",
        "M91 23a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM105 35a3.5 3.5 0 100 7 3.5 3.5 0 000-7z",
    ],
    ["M62 14h20v20H62z", "M4 14h20v20H4z", "M30 24h25m-5-5l5 5-5 5M93 25l7 7 14-16"],
    [
        "M4 6h36v36H4zM16 6v36M28 6v36M4 18h36M4 30h36M80 6h36v36H80zM92 6v36M104 6v36M80 18h36M80 30h36",
        "M4 18h12v12H4zM80 18h36v12H80z",
        "M50 24h20m-5-5l5 5-5 5",
    ],
];

pub fn motif(index: usize) -> Html {
    let paths = ["faint", "filled", "bold"].into_iter().zip(MOTIFS[index]);
    html! {
        <svg class="motif" viewBox="0 0 120 48" aria-hidden="true">
            {for paths.map(|(class, path)| html! { <path {class} d={path} /> })}
        </svg>
    }
}
