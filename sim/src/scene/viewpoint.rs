use glam::{Affine2, Mat3, Vec2, Vec3};
use nalgebra::{IsometryMatrix3, Matrix3, Rotation3, Translation3, Vector3};
use sonor_calibration::{Camera, Lens};

use super::{Board, Tier};
use crate::dice::Dice;

/// A camera over the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub picture: (u32, u32),
    pub lens: Lens,
    pub eye: Vec3,
    /// Its columns are the picture's right, the picture's down and the optical axis.
    pub table_from_camera: Mat3,
}

impl Viewpoint {
    /// A camera at any side that has all the board in view, with room for it to be nudged.
    pub fn random(dice: &mut Dice, tier: Tier, board: &Board, picture: (u32, u32)) -> Self {
        let (tilt, barrel) = match tier {
            Tier::Plain => (dice.between(0.0, 20.0), dice.between(0.0, 0.02)),
            Tier::Home | Tier::Handmade => (dice.between(5.0, 45.0), dice.between(0.0, 0.08)),
            Tier::Hard => (dice.between(30.0, 60.0), dice.between(0.03, 0.14)),
            Tier::Floor => (dice.between(35.0, 55.0), dice.between(0.0, 0.06)),
        };
        Self::tilted(dice, tier, (tilt, barrel), board, picture)
    }

    /// The same with this tilt, in degrees, and this much barrel distortion.
    pub fn tilted(dice: &mut Dice, tier: Tier, (tilt, barrel): (f32, f32), board: &Board, picture: (u32, u32)) -> Self {
        // Most people lay the board's length along the picture's.
        let is_tidy = matches!(tier, Tier::Plain | Tier::Floor);
        let fills_the_picture = is_tidy || tier == Tier::Handmade;
        let quarter = if (is_tidy || dice.chance(0.75)) == (picture.0 > picture.1) { 0.0 } else { 90.0 };
        let bearing = quarter + dice.pick(&[0.0, 180.0]) + dice.within(if fills_the_picture { 12.0 } else { 28.0 });
        let (level, (sin, cos)) = (Vec2::from_angle(bearing.to_radians()), tilt.to_radians().sin_cos());
        let (axis, down) = ((level * sin).extend(-cos), (-level * cos).extend(-sin));
        let table_from_camera =
            Mat3::from_cols(level.perp().extend(0.0), down, axis) * Mat3::from_rotation_z(dice.within(0.06));

        let focal = picture.0.max(picture.1) as f32 / 2.0 / dice.between(27.5, 38.5).to_radians().tan();
        let lens = Lens { k1: (-barrel).into(), ..Lens::ideal(focal.into(), picture.0, picture.1) };
        let aim =
            (board.size / 2.0 + dice.direction() * 0.05 * board.size.x - level * sin * 0.08 * board.size.x).extend(0.0);
        let fill = dice.between(if fills_the_picture { 0.83 } else { 0.7 }, 0.9);
        let mut view = Self { picture, lens, eye: aim - axis * board.size.y * 0.8, table_from_camera };
        let head_room = if tier == Tier::Floor { 100.0 } else { 0.0 };
        let corners = board.corners(board.margin);
        while corners.iter().any(|at| view.spread(at.extend(0.0)) > fill || view.spread(at.extend(head_room)) > 1.0) {
            view.eye -= axis * board.size.y * 0.01;
        }
        view
    }

    /// How far toward the picture's edge `place` appears: 0 in the middle, 1 at the edge.
    pub fn spread(&self, place: Vec3) -> f32 {
        let half = Vec2::new(self.picture.0 as f32, self.picture.1 as f32) / 2.0;
        (self.project(place).truncate() / half - 1.0).abs().max_element()
    }

    /// The camera of the same picture moved by `shift` pixels in a frame of another size.
    pub fn reframed(mut self, shift: Vec2, picture: (u32, u32)) -> Self {
        self.lens.centre.x += f64::from(shift.x);
        self.lens.centre.y += f64::from(shift.y);
        Self { picture, ..self }
    }

    /// The camera after a knock that turned it by `turn` radians about each of its axes.
    pub fn knocked(self, turn: Vec3) -> Self {
        let turned = Mat3::from_rotation_x(turn.x) * Mat3::from_rotation_y(turn.y) * Mat3::from_rotation_z(turn.z);
        Self { table_from_camera: self.table_from_camera * turned, eye: self.eye + turn * 10.0, ..self }
    }

    /// How far `place` lies along the optical axis.
    pub fn depth(&self, place: Vec3) -> f32 {
        (place - self.eye).dot(self.table_from_camera.z_axis)
    }

    /// Where `place` appears, and the pixels to a centimetre there.
    pub fn project(&self, place: Vec3) -> Vec3 {
        /// The squared radius beyond which a barrel would fold back into the picture.
        const WIDEST: f32 = 1.6;
        let seen = self.table_from_camera.transpose() * (place - self.eye);
        let (depth, lens) = (seen.z.max(1.0), self.lens);
        let ray = seen.truncate() / depth;
        let scale = lens.focal as f32 * (1.0 + lens.k1 as f32 * ray.length_squared().min(WIDEST));
        (Vec2::new(lens.centre.x as f32, lens.centre.y as f32) + ray * scale).extend(scale / depth)
    }

    /// The same camera as calibration would find it, for a board that lies at `table_from_board`.
    pub fn camera(&self, table_from_board: Affine2) -> Camera {
        let board_from_table = table_from_board.inverse();
        // Calibration's z axis points into the table.
        let vector = |flat: Vec2, height: f32| Vector3::new(flat.x, flat.y, -height).cast::<f64>();
        let row = |index| {
            let axis = self.table_from_camera.col(index);
            vector(board_from_table.transform_vector2(axis.truncate()), axis.z).transpose()
        };
        let rotation = Rotation3::from_matrix_unchecked(Matrix3::from_rows(&[row(0), row(1), row(2)]));
        let eye = vector(board_from_table.transform_point2(self.eye.truncate()), self.eye.z);
        Camera {
            lens: self.lens,
            camera_from_board: IsometryMatrix3::from_parts(Translation3::from(-(rotation * eye)), rotation),
        }
    }
}
