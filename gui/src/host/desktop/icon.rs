use egui::{Color32, IconData, pos2};

use crate::look::Palette;

/// A pursuer and a fugitive on a line, for the task bar.
pub fn app_icon() -> IconData {
    const SIDE: u16 = 64;
    let palette = Palette::LIGHT;
    let discs = [
        (pos2(32.0, 32.0), 31.0, palette.board),
        (pos2(38.0, 39.0), 16.0, palette.pursuer),
        (pos2(19.0, 19.0), 9.0, palette.fugitive),
    ];
    let pixel = |index: u16| {
        let at = pos2(f32::from(index % SIDE) + 0.5, f32::from(index / SIDE) + 0.5);
        discs.iter().fold(Color32::TRANSPARENT, |under, &(centre, radius, colour)| {
            under.lerp_to_gamma(colour, (radius + 0.5 - at.distance(centre)).clamp(0.0, 1.0))
        })
    };
    let rgba = (0..SIDE * SIDE).flat_map(|index| pixel(index).to_srgba_unmultiplied()).collect();
    IconData { rgba, width: SIDE.into(), height: SIDE.into() }
}
