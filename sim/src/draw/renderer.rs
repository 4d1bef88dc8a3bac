use glam::{Vec3, Vec4};
use image::RgbImage;

use super::film::{self, Grain};
use super::ground::Ground;
use super::limb::{LimbPainter, blend};
use super::rays::Rays;
use super::region::{Patch, Region};
use super::sprite::Sprite;
use super::{Moment, Placed, unsteady};
use crate::scene::{Table, Unrest};

/// Rows developed at once, which bounds the memory that a large photograph takes.
const BAND: usize = 128;

struct Resting {
    placed: Placed,
    body: Patch<Vec4>,
    shadow: Patch<f32>,
}

impl Resting {
    fn region(&self) -> Region {
        self.body.region.join(&self.shadow.region)
    }
}

/// Draws one table's moments.
pub struct Renderer {
    table: Table,
    whole: Region,
    rays: Rays,
    last: Option<Moment>,
    /// The light from the flat things.
    ground: Vec<Vec3>,
    resting: Vec<Resting>,
    /// The picture of all that is at rest, without noise.
    still: RgbImage,
    limbs: LimbPainter,
    grain: Grain,
}

impl Renderer {
    pub fn new(table: Table) -> Self {
        let picture = table.viewpoint.picture;
        let whole = Region::whole(picture);
        Self {
            rays: Rays::new(table.viewpoint),
            last: None,
            ground: vec![Vec3::ZERO; whole.area()],
            resting: Vec::new(),
            still: RgbImage::new(picture.0, picture.1),
            limbs: LimbPainter::new(picture, table.blur),
            grain: Grain::new(table.noise, picture.0),
            whole,
            table,
        }
    }

    pub fn draw(&mut self, moment: Moment) -> RgbImage {
        let mut stale = vec![self.update_ground(&moment)];
        stale.extend(self.update_resting(&moment));
        stale.iter().filter(|region| region.area() > 0).for_each(|region| self.develop(region));

        let mut picture = self.still.clone();
        self.draw_moving(picture.as_chunks_mut().0, &moment);
        if moment.defocus > 0.5 {
            picture = image::imageops::fast_blur(&picture, moment.defocus);
        }
        if (moment.gain - 1.0).abs() > 0.01 {
            film::expose(&mut picture, moment.gain);
        }
        if moment.unsteadiness.has_any(&Unrest::LIGHTS) {
            unsteady::relight(&mut picture, &moment.unsteadiness);
        }
        if moment.unsteadiness.has_any(&Unrest::SHAKES) {
            picture = unsteady::shake(&picture, &moment.unsteadiness);
        }
        (0..moment.unsteadiness.noise_layers()).for_each(|_| self.grain.sprinkle(&mut picture));
        self.last = Some(moment);
        picture
    }

    /// Repaints the flat things where they have changed, and says where that is.
    fn update_ground(&mut self, moment: &Moment) -> Region {
        let view = moment.viewpoint;
        let stale = match self.last.as_ref().filter(|last| last.viewpoint == view && last.light == moment.light) {
            Some(last) if last.table_from_board == moment.table_from_board => return Region::default(),
            Some(last) => {
                let board = &self.table.board;
                let corners = board.corners(board.margin + 4.0 * board.thickness + 1.0);
                let poses = [last.table_from_board, moment.table_from_board].into_iter().flatten();
                let corners =
                    poses.flat_map(|pose| corners.map(|at| view.project(pose.transform_point2(at).extend(0.0))));
                // A barrel bows the board's edges out beyond its corners.
                self.whole.around(corners.map(Vec3::truncate), view.picture.0 as f32 / 40.0)
            }
            None => {
                self.rays = Rays::new(view);
                self.resting.clear();
                self.whole.clone()
            }
        };
        Ground::new(&self.table, moment.light, &self.rays, moment.table_from_board).paint(&mut self.ground, &stale);
        stale
    }

    /// Draws the solids that have come to rest, forgets those that have left, and says where both are.
    fn update_resting(&mut self, moment: &Moment) -> Vec<Region> {
        let gone = self.resting.extract_if(.., |resting| !moment.resting.contains(&resting.placed));
        let mut stale: Vec<Region> = gone.map(|resting| resting.region()).collect();
        for &placed in &moment.resting {
            if self.resting.iter().all(|resting| resting.placed != placed) {
                let sprite = self.sprite(placed, moment);
                let resting = Resting { placed, body: sprite.body(), shadow: sprite.shadow() };
                stale.push(resting.region());
                self.resting.push(resting);
            }
        }
        let distance = |resting: &Resting| resting.placed.at.truncate().distance(moment.viewpoint.eye.truncate());
        self.resting.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        stale
    }

    fn sprite<'a>(&'a self, placed: Placed, moment: &'a Moment) -> Sprite<'a> {
        Sprite { solid: &self.table.solids[placed.solid], placed, rays: &self.rays, light: &moment.light }
    }

    /// Brings `region` of the still picture up to date.
    fn develop(&mut self, region: &Region) {
        let weights = film::bell(self.table.blur);
        let region = region.grown(weights.len() / 2).meet(&self.whole);
        for top in region.rows.clone().step_by(BAND) {
            let band = Region { columns: region.columns.clone(), rows: top..region.rows.end.min(top + BAND) };
            let padded = band.grown(weights.len() / 2).meet(&self.whole);
            let rows: Vec<_> = padded.rows.clone().map(|y| &self.ground[self.whole.span(&padded.columns, y)]).collect();
            let mut light = rows.concat();
            for resting in &self.resting {
                resting.shadow.lay(&mut light, &padded, |under, share| *under *= share);
            }
            for resting in &self.resting {
                resting.body.lay(&mut light, &padded, |under, over| *under = *under * (1.0 - over.w) + over.truncate());
            }
            film::blur(&mut light, padded.columns.len(), &weights);
            let pixels = self.still.as_chunks_mut().0;
            for y in band.rows {
                let row = pixels[self.whole.span(&band.columns, y)].iter_mut();
                row.zip(&light[padded.span(&band.columns, y)]).for_each(|(pixel, &light)| *pixel = film::encode(light));
            }
        }
    }

    fn draw_moving(&mut self, pixels: &mut [[u8; 3]], moment: &Moment) {
        for &placed in &moment.moving {
            self.sprite(placed, moment).body().lay(pixels, &self.whole, |pixel, over| {
                if over.w > 0.0 {
                    blend(pixel, Vec3::from_array(film::encode(over.truncate() / over.w).map(f32::from)), over.w);
                }
            });
        }
        if !moment.limbs.is_empty() {
            self.limbs.shade(pixels, &moment.limbs, &moment.viewpoint, &moment.light);
            self.limbs.paint(pixels, &moment.limbs, &moment.plates, &moment.viewpoint, &moment.light);
        }
    }
}
