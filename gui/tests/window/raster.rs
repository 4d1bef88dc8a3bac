//! Paints egui's triangles without a graphics card, for the screenshots.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use egui::epaint::{ImageData, Mesh, Primitive};
use egui::{ColorImage, Context, FullOutput, Pos2, Rect, TextureFilter, TextureId, TexturesDelta, Vec2, pos2};
use egui_kittest::TestRenderer;
use image::RgbImage;

type Texture = (Arc<ColorImage>, TextureFilter);

#[derive(Clone, Default)]
pub struct Raster(Arc<Mutex<HashMap<TextureId, Texture>>>);

impl TestRenderer for Raster {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.lock().unwrap();
        for (id, change) in
            delta.set.drain().flat_map(|(id, changes)| changes.into_iter().map(move |change| (id, change)))
        {
            let ImageData::Color(image) = change.image;
            let Some([left, top]) = change.pos else {
                textures.insert(id, (image, change.options.magnification));
                continue;
            };
            let whole = Arc::make_mut(&mut textures.get_mut(&id).unwrap().0);
            for (x, y) in (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y))) {
                whole[(left + x, top + y)] = image[(x, y)];
            }
        }
        delta.free.drain().for_each(|id| drop(textures.remove(&id)));
    }
}

impl Raster {
    pub fn paint(&self, context: &Context, output: &FullOutput) -> RgbImage {
        let (scale, textures) = (output.pixels_per_point, self.0.lock().unwrap());
        let window = context.viewport_rect() * scale;
        let mut picture = RgbImage::new(window.width().round() as u32, window.height().round() as u32);
        for clipped in context.tessellate(output.shapes.clone(), scale) {
            if let Primitive::Mesh(mesh) = &clipped.primitive
                && let Some(texture) = textures.get(&mesh.texture_id)
            {
                paint_mesh(&mut picture, mesh, texture, (clipped.clip_rect * scale).intersect(window), scale);
            }
        }
        picture
    }
}

fn paint_mesh(picture: &mut RgbImage, mesh: &Mesh, texture: &Texture, clip: Rect, scale: f32) {
    /// Keeps a pixel's centre off the edge that two triangles share, where it would be painted twice.
    const CENTRE: Vec2 = Vec2::new(0.5013, 0.5029);
    let area = |a: Pos2, b: Pos2, c: Pos2| (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    for triangle in mesh.indices.chunks_exact(3) {
        let corners = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
        let [a, b, c] = corners.map(|corner| corner.pos * scale);
        let (bounds, whole) = (Rect::from_points(&[a, b, c]).expand(0.5).intersect(clip), area(a, b, c));
        let columns = bounds.left().round() as u32..(bounds.right().round() as u32).min(picture.width());
        for y in bounds.top().round() as u32..(bounds.bottom().round() as u32).min(picture.height()) {
            for x in columns.clone() {
                let at = pos2(x as f32, y as f32) + CENTRE;
                let shares = [area(at, b, c) / whole, area(a, at, c) / whole, area(a, b, at) / whole];
                if !(shares[0] >= 0.0 && shares[1] >= 0.0 && shares[2] >= 0.0) {
                    continue;
                }
                let mix = |values: [f32; 3]| values[0] * shares[0] + values[1] * shares[1] + values[2] * shares[2];
                let texel = sample(texture, pos2(mix(corners.map(|it| it.uv.x)), mix(corners.map(|it| it.uv.y))));
                let colour =
                    [0, 1, 2, 3].map(|part| mix(corners.map(|it| it.color[part].into())) * texel[part] / 255.0);
                for (under, over) in picture.get_pixel_mut(x, y).0.iter_mut().zip(colour) {
                    *under = (over + f32::from(*under) * (1.0 - colour[3] / 255.0)).round() as u8;
                }
            }
        }
    }
}

fn sample((image, filter): &Texture, uv: Pos2) -> [f32; 4] {
    let at = pos2(uv.x * image.width() as f32 - 0.5, uv.y * image.height() as f32 - 0.5).max(Pos2::ZERO);
    let at = if *filter == TextureFilter::Nearest { at.round() } else { at };
    let texel = |right: usize, down: usize| {
        image[((at.x as usize + right).min(image.width() - 1), (at.y as usize + down).min(image.height() - 1))]
    };
    let rows = [0, 1].map(|down| texel(0, down).lerp_to_gamma(texel(1, down), at.x.fract()));
    rows[0].lerp_to_gamma(rows[1], at.y.fract()).to_array().map(f32::from)
}
