//! Telling the floor game from the table game, so that children's pictures aren't stored by mistake.

use image::RgbImage;
use sonor_calibration::Calibration;
use sonor_core::{BoardSize, Event, Game, Point, RuledLine, SeenPiece};

use crate::{Match, Medium, Shot};

/// Seconds between looks while the game isn't known.
const INTERVAL: f64 = 3.0;
/// And after one that showed the floor game.
const SECOND_LOOK: f64 = 0.7;
/// Centimetres above a circle at which there is a child, and at the scale of a table's board no piece.
const HEIGHTS: [f64; 6] = [45.0, 55.0, 65.0, 75.0, 85.0, 95.0];
/// A circle's radii from its child's middle to where the ground shows beside them.
const BESIDE: f64 = 3.5;
/// Levels of 255 by which a child differs from the ground.
const CONTRAST: u8 = 25;
/// And by which the ground differs from place to place.
const SAME_GROUND: u8 = 35;

/// What one picture suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seen {
    Table,
    /// Fingers on pieces, or children who hide each other.
    Unclear,
    Floor,
}

/// Looks at the picture until two looks in a row agree: on the floor game, or by a ruling on the table game.
pub(crate) struct Recogniser {
    /// Whether the adult has asked for the floor game's pictures too.
    pub may_store_children: bool,
    is_known: bool,
    /// The last look, and its time.
    last: (Seen, f64),
}

impl Recogniser {
    pub fn new(game: &Match, may_store_children: bool) -> Self {
        let is_known = game.setup.rules.game == Game::Floor || game.setup.medium == Medium::Demo;
        Self { may_store_children, is_known, last: (Seen::Unclear, f64::NEG_INFINITY) }
    }

    /// Until it does, no picture may be kept.
    pub fn knows_the_game(&self) -> bool {
        self.is_known
    }

    /// Looks at a frame in which `events` were ruled. Says yes once at most.
    pub fn sees_floor_game(&mut self, shot: &Shot, events: &[Event]) -> bool {
        let (before, looked_at) = self.last;
        let interval = if before == Seen::Floor { SECOND_LOOK } else { INTERVAL };
        let is_due = !events.is_empty() || (shot.time - looked_at).abs() >= interval;
        let Some(found) = shot.calibration.as_ref().filter(|_| is_due && !self.is_known) else { return false };
        let seen = look(&shot.image, found);
        self.last = (seen, shot.time);
        self.is_known =
            seen == before && (seen == Seen::Floor || (seen == Seen::Table && events.iter().any(Event::is_ruling)));
        self.is_known && seen == Seen::Floor
    }
}

/// The two fields have one shape, so the board is taken at the floor's size, and its circles must have children on them.
fn look(image: &RgbImage, found: &Calibration) -> Seen {
    let (factor, mut camera) = (BoardSize::FLOOR.length / found.size.length, found.camera);
    camera.camera_from_board.translation.vector *= factor;
    let size = BoardSize { width: found.size.width * factor, length: BoardSize::FLOOR.length };
    let lines = found.lines.map(|lines| lines.map(|line| RuledLine::straight(line.left * factor, line.right * factor)));
    let floor = Calibration::new(camera, size, lines, found.sigma * factor);
    let circles = sonor_vision::read(image, &floor).pieces;
    let ground = ground_colour(image, &floor);
    let children = circles.iter().filter(|circle| has_child(image, &floor, ground, circle)).count();
    match (children, children as f64 / circles.len().max(1) as f64) {
        (3.., 0.6..) => Seen::Floor,
        (2.., 0.3..) => Seen::Unclear,
        _ => Seen::Table,
    }
}

fn pixel(floor: &Calibration, point: Point, height: f64) -> Point {
    <[f64; 2]>::from(floor.camera.project(point, height)).into()
}

fn colour(image: &RgbImage, at: Point) -> Option<[u8; 3]> {
    image.get_pixel_checked(at.x as i32 as u32, at.y as i32 as u32).map(|pixel| pixel.0)
}

/// The field's median colour.
fn ground_colour(image: &RgbImage, floor: &Calibration) -> [u8; 3] {
    let share = |index: u8| f64::from(index % 10) / 10.0 + 0.05;
    let places =
        (0..100).map(|index| Point::new(share(index) * floor.size.width, share(index / 10) * floor.size.length));
    let mut colours: Vec<_> = places.filter_map(|place| colour(image, pixel(floor, place, 0.0))).collect();
    [0, 1, 2].map(|channel| {
        colours.sort_by_key(|colour| colour[channel]);
        colours.get(colours.len() / 2).map_or(0, |colour| colour[channel])
    })
}

/// Whether something tall and narrow stands there, with bare ground beside it. Beyond a board's edge there is none.
fn has_child(image: &RgbImage, floor: &Calibration, ground: [u8; 3], circle: &SeenPiece) -> bool {
    let apart = |a: [u8; 3], b: [u8; 3]| a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0);
    let foot = pixel(floor, circle.centre, 0.0);
    let rims = [Point::new(circle.diameter / 2.0, 0.0), Point::new(0.0, circle.diameter / 2.0)];
    let radius = rims.map(|rim| pixel(floor, circle.centre + rim, 0.0).distance(foot)).into_iter().fold(0.0, f64::max);
    let stands_at = |height: f64| {
        let middle = pixel(floor, circle.centre, height);
        let up = (middle - foot).unit().filter(|_| middle.distance(foot) > 1.3 * radius)?;
        let (body, aside) = (colour(image, middle)?, Point::new(up.y, -up.x) * (BESIDE * radius));
        let sides = [colour(image, middle + aside)?, colour(image, middle - aside)?];
        let stands_out = sides.into_iter().chain([ground]).all(|other| apart(body, other) > CONTRAST);
        Some(stands_out && sides.into_iter().any(|side| apart(side, ground) <= SAME_GROUND))
    };
    HEIGHTS.into_iter().filter(|&height| stands_at(height) == Some(true)).count() >= HEIGHTS.len() - 2
}

#[cfg(test)]
mod tests {
    use sonor_calibration::{BoardSpec, find_board};
    use sonor_sim::{Still, Tier};

    use super::*;

    #[test]
    fn children_on_a_floor_are_told_from_pieces_on_a_table() {
        for (tier, fitting) in [
            (Tier::Floor, &[Seen::Floor, Seen::Unclear][..]),
            (Tier::Plain, &[Seen::Table]),
            (Tier::Home, &[Seen::Table]),
            (Tier::Hard, &[Seen::Table]),
        ] {
            let looks = (1..=4).filter_map(|seed| {
                let picture = Still::new(seed, tier, (1280, 720)).picture;
                find_board(&picture, &BoardSpec::new(BoardSize::TABLE))
                    .ok()
                    .map(|found| look(&picture, found.calibration()))
            });
            let looks: Vec<Seen> = looks.collect();
            let sure = looks.iter().filter(|&&seen| seen == fitting[0]).count();
            assert!(sure >= 3 && looks.iter().all(|seen| fitting.contains(seen)), "{tier}: {looks:?}");
        }
    }
}
