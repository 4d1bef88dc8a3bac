use egui::{Color32, Context, Theme};

/// The colours of one theme: birch, ink and clay by day, walnut by night.
pub struct Palette {
    pub page: Color32,
    pub card: Color32,
    /// Behind fields and quiet buttons.
    pub well: Color32,
    pub rule: Color32,
    pub ink: Color32,
    pub faint_ink: Color32,
    /// The one thing to do next.
    pub accent: Color32,
    /// Text on the accent and on either side's colour.
    pub on_accent: Color32,
    pub fugitive: Color32,
    pub pursuer: Color32,
    pub good: Color32,
    pub doubt: Color32,
    pub fault: Color32,
    pub board: Color32,
    pub board_line: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

impl Palette {
    pub const LIGHT: Self = Self {
        page: rgb(0x00FA_F1E0),
        card: rgb(0x00FF_FCF6),
        well: rgb(0x00F3_E6CE),
        rule: rgb(0x00E3_D0AF),
        ink: rgb(0x0038_281C),
        faint_ink: rgb(0x0072_5D49),
        accent: rgb(0x00B8_4A1F),
        on_accent: rgb(0x00FF_FCF6),
        fugitive: rgb(0x0016_716F),
        pursuer: rgb(0x00B8_4A1F),
        good: rgb(0x0037_7030),
        doubt: rgb(0x0092_5E00),
        fault: rgb(0x00B3_2438),
        board: rgb(0x00F2_DDB2),
        board_line: rgb(0x008A_6840),
    };

    pub const DARK: Self = Self {
        page: rgb(0x001F_1914),
        card: rgb(0x002D_241D),
        well: rgb(0x003B_3027),
        rule: rgb(0x004E_4033),
        ink: rgb(0x00F7_ECDA),
        faint_ink: rgb(0x00BD_AA92),
        accent: rgb(0x00F2_915E),
        on_accent: rgb(0x001F_1914),
        fugitive: rgb(0x005C_CBC2),
        pursuer: rgb(0x00F2_915E),
        good: rgb(0x0094_CE80),
        doubt: rgb(0x00F0_C05A),
        fault: rgb(0x00FF_8A94),
        board: rgb(0x004A_3927),
        board_line: rgb(0x00C4_A474),
    };

    /// Over a photograph, whatever the theme: bright, and always drawn on a dark edge.
    pub const OVER_PICTURE: Self =
        Self { fugitive: rgb(0x004F_F0E2), pursuer: rgb(0x00FF_A566), board_line: rgb(0x00FF_F3D6), ..Self::DARK };

    pub fn of(context: &Context) -> &'static Self {
        match context.theme() {
            Theme::Light => &Self::LIGHT,
            Theme::Dark => &Self::DARK,
        }
    }

    /// A card with a breath of `colour` in it.
    pub fn tint(&self, colour: Color32) -> Color32 {
        self.card.lerp_to_gamma(colour, 0.13)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |colour: Color32| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn all_text_has_the_contrast_that_wcag_asks_for() {
        for p in [Palette::LIGHT, Palette::DARK] {
            for text in [p.ink, p.faint_ink, p.accent, p.fugitive, p.good, p.doubt, p.fault] {
                assert!(contrast(text, p.page).min(contrast(text, p.card)) >= 4.5, "{text:?}");
            }
            assert!(contrast(p.on_accent, p.accent).min(contrast(p.on_accent, p.fugitive)) >= 4.5);
        }
    }
}
