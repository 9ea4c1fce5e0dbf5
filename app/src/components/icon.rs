//! Line icons on a 24-unit grid. They only decorate: the text beside one says the same.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub enum Glyph {
    Chart,
    People,
    Phone,
    Book,
    Robot,
    List,
    Sliders,
    Tick,
    Warning,
    Back,
    Forward,
    Shield,
    Download,
}

impl Glyph {
    fn outline(self) -> &'static str {
        match self {
            Self::Chart => "M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6",
            Self::People => {
                "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20a6.5 6 0 0 1 13 0\
                 M16 4.5a3.4 3.4 0 0 1 0 6M18 14.6a6 6 0 0 1 3.5 5.4"
            }
            Self::Robot => {
                "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3M12 8V4h2M9 13v2M15 13v2"
            }
            Self::Phone => {
                "M5.5 4h3L10 8.5 8 10a11 11 0 0 0 6 6l1.5-2 4.5 1.5v3a1.5 1.5 0 0 1-1.5 1.5A14.5 14.5 0 0 1 4 5.5 1.5 1.5 0 0 1 5.5 4"
            }
            Self::Book => "M5 18V6a2 2 0 0 1 2-2h12v12H7a2 2 0 0 0 0 4h12M9 8h6",
            Self::List => "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
            Self::Sliders => "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
            Self::Tick => "m5 12.5 4.5 4.5L19 7.5",
            Self::Warning => "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M12 7.5V13M12 16.4v.1",
            Self::Back => "m14 6-6 6 6 6",
            Self::Forward => "m10 6 6 6-6 6",
            Self::Shield => "M12 3 5 6v6c0 4 2.8 7.4 7 9 4.2-1.6 7-5 7-9V6zM9 12l2.2 2.2L15 10",
            Self::Download => "M12 4v11M7.5 11 12 15.5 16.5 11M5 20h14",
        }
    }
}

#[component]
pub fn Icon(glyph: Glyph, #[prop(default = "icon")] class: &'static str) -> impl IntoView {
    view! {
        <svg class=class viewBox="0 0 24 24" aria-hidden="true">
            <path d=glyph.outline() />
        </svg>
    }
}
