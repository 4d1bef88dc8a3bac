//! The window. It shows and asks; it never rules.

mod app;
mod closing;
mod coaching;
mod devices;
mod draw;
mod job;
mod look;
mod notices;
mod output;
mod parts;
mod screens;
mod shell;
mod table;

use std::sync::Arc;

pub use app::{App, Launch};
pub use devices::Devices;
pub use output::{Chosen, ENDING_SIGNALS};
use sonor_session::Home;

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Sonor")
        .with_app_id("sonor")
        .with_icon(draw::app_icon())
        .with_inner_size([1120.0, 660.0])
        .with_min_inner_size([1024.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        output::close_on_signal(creation.egui_ctx.clone());
        App::new(&creation.egui_ctx, Home::find(), Arc::new(devices::Real), launch)
    };
    eframe::run_native("Sonor", options, Box::new(|creation| Ok(Box::new(create(creation)))))
}
