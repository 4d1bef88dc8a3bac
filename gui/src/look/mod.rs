//! The window's one visual style: colours, type and the widgets built from them.

mod button;
mod palette;
mod style;
pub mod widgets;

pub use button::Button;
pub use lucide_icons::Icon;
pub use palette::Palette;
pub use style::{
    BODY, GAP, HEADING, LARGE, RADIUS, SMALL, Shape, bold, fit_to_window, icon_font, install, is_installed, is_small,
    regular,
};
