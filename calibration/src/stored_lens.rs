use crate::Lens;

/// A lens measured once, to be used for other pictures of the same camera.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct StoredLens {
    /// The width and height of the pictures that it was measured in.
    pub picture: (u32, u32),
    /// The lens, in those pictures' pixels.
    pub lens: Lens,
}

impl StoredLens {
    /// Whether a camera could have this lens.
    pub fn is_possible(&self) -> bool {
        let (Lens { focal, centre, k1, k2 }, width, height) =
            (self.lens, f64::from(self.picture.0), f64::from(self.picture.1));
        let is_centred = (0.0..width).contains(&centre.x) && (0.0..height).contains(&centre.y);
        is_centred && (0.15..20.0).contains(&(focal / width.max(height))) && k1.abs() < 5.0 && k2.abs() < 100.0
    }

    /// The lens for a picture of this size, which may be resized or turned upright.
    ///
    /// `None` for a picture of another shape, since there is no telling how it was cropped.
    pub fn for_picture(&self, width: u32, height: u32) -> Option<Lens> {
        let scale = |(own_width, own_height): (u32, u32)| {
            let [x, y] = [(width, own_width), (height, own_height)].map(|(new, own)| f64::from(new) / f64::from(own));
            ((x / y - 1.0).abs() < 0.005).then_some(x)
        };
        if let Some(scale) = scale(self.picture) {
            return Some(self.lens.scaled(scale));
        }
        // Which way it was turned is unknown, so the axis is taken to meet its middle.
        let turned = self.lens.scaled(scale((self.picture.1, self.picture.0))?);
        Some(Lens { centre: Lens::ideal(turned.focal, width, height).centre, ..turned })
    }
}
