//! The frame around the calculator: the menu above, the rail beside and the status below.

mod icons;
mod menu;
mod rail;
mod rom_offer;
mod status;
mod way_back;

pub use menu::{face_menu, menu};
pub use rail::{RAIL_WIDTH, rail};
pub use rom_offer::rom_offer;
pub use status::{Facts, Notice, Remedy, status};
pub use way_back::way_back;

/// With two rows.
pub const TALLEST_STATUS: f32 = 54.0;
/// Roughly what the menu and the status take of the window's height.
pub const BARS_HEIGHT: f32 = 29.0 + TALLEST_STATUS;
