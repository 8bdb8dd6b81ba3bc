//! Line icons on a 24-unit grid. In `html!`, write `{Icon::Play}`.

use yew::html::IntoPropValue;
use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Check,
    Close,
    Copy,
    Down,
    Download,
    Edit,
    File,
    First,
    Folder,
    Info,
    Keyboard,
    Last,
    Left,
    Link,
    Next,
    Pause,
    Picture,
    Play,
    Plus,
    Pointer,
    Previous,
    Reset,
    Right,
    Search,
    Sliders,
    Target,
    Trash,
    Undo,
    Up,
    Upload,
    Warning,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Check => "M5 12.5l4.5 4.5L19 7.5",
            Self::Close => "M6 6l12 12M18 6L6 18",
            Self::Copy => "M9 9h11v11H9zM5 15H4V4h11v1",
            Self::Down => "M12 5v14M6 13l6 6 6-6",
            Self::Download => "M12 4v11M7 10l5 5 5-5M5 20h14",
            Self::Edit => "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
            Self::File => "M6 3h8l5 5v13H6zM14 3v5h5",
            Self::First => "M6 6v12M18 6l-7 6 7 6",
            Self::Folder => "M3 6h6l2 2.5h10V19H3z",
            Self::Info => "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v5.5M12 7.7v.1",
            Self::Keyboard => "M3 6h18v12H3zM7 10h.1M10.3 10h.1M13.6 10h.1M17 10h.1M8 14.5h8",
            Self::Last => "M18 6v12M6 6l7 6-7 6",
            Self::Left => "M19 12H5M11 6l-6 6 6 6",
            Self::Link => "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
            Self::Next => "M9 6l7 6-7 6",
            Self::Pause => "M8.5 6v12M15.5 6v12",
            Self::Picture => "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
            Self::Play => "M8 5l11 7-11 7z",
            Self::Plus => "M12 5v14M5 12h14",
            Self::Pointer => "M6 4l13 7-6 2-2 6z",
            Self::Previous => "M15 6l-7 6 7 6",
            Self::Reset => "M19.5 13a7.5 7.5 0 11-2.5-6.6L20 9M20 4v5h-5",
            Self::Right => "M5 12h14M13 6l6 6-6 6",
            Self::Search => "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20",
            Self::Sliders => {
                "M4 8h9M19 8h1M4 16h1M11 16h9M16 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM8 13.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z"
            }
            Self::Target => "M12 4a8 8 0 100 16 8 8 0 000-16zM12 10a2 2 0 100 4 2 2 0 000-4z",
            Self::Trash => "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
            Self::Undo => "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 010 9h-3",
            Self::Up => "M12 19V5M6 11l6-6 6 6",
            Self::Upload => "M12 15V4M7 9l5-5 5 5M5 20h14",
            Self::Warning => "M12 4l9.5 16h-19zM12 10v4.5M12 17.2v.1",
        }
    }
}

impl From<Icon> for Html {
    fn from(icon: Icon) -> Self {
        html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={icon.path()} /></svg> }
    }
}

impl IntoPropValue<Html> for Icon {
    fn into_prop_value(self) -> Html {
        self.into()
    }
}
