use glam::{Affine2, Vec2, Vec3};
use sonor_core::Side;

use super::Child;
use super::hand::Hand;
use super::track::Track;
use crate::draw::{Moment, Placed};
use crate::scene::{Light, Table};

/// One physical piece or circle. Stepping with the spare passes a piece's part in the game from token to token.
#[derive(Clone)]
pub struct Token {
    pub side: Side,
    /// How many of its side were made before it, which says which of the set it is.
    nth: usize,
    pub track: Track,
}

impl Token {
    /// Its index among the table's solids.
    pub fn solid(&self, table: &Table) -> usize {
        table.solid_of(self.side, self.nth)
    }
}

/// All that moves in a match, over time, in the table's frame.
#[derive(Clone)]
pub struct Script {
    /// Seconds written so far.
    pub now: f32,
    pub tokens: Vec<Token>,
    pub hands: Vec<Hand>,
    pub children: Vec<Child>,
    /// The board's shift in x and y, and its turn about its middle.
    pub board: Track,
    /// The camera's turn about its axes.
    pub knock: Track,
    /// Gain in x and defocus in y.
    pub optics: Track,
    /// When a lamp is switched on, and the light from then.
    pub lamp: Option<(f32, Light)>,
}

impl Script {
    pub fn new() -> Self {
        Self {
            now: 0.0,
            tokens: Vec::new(),
            hands: Vec::new(),
            children: Vec::new(),
            board: Track::new(Vec3::ZERO),
            knock: Track::new(Vec3::ZERO),
            optics: Track::new(Vec3::X),
            lamp: None,
        }
    }

    pub fn add_token(&mut self, side: Side, at: Vec3) -> usize {
        let nth = self.tokens.iter().filter(|token| token.side == side).count();
        self.tokens.push(Token { side, nth, track: Track::new(at) });
        self.tokens.len() - 1
    }

    pub fn moment(&self, table: &Table, time: f32) -> Moment {
        let mut moment = Moment::of(table);
        moment.viewpoint = table.viewpoint.knocked(self.knock.at(time));
        moment.table_from_board = Some(table_from_board(table, self.board.at(time)));
        moment.light = self.lamp.filter(|lamp| lamp.0 <= time).map_or(table.light, |lamp| lamp.1);
        (moment.gain, moment.defocus) = self.optics.at(time).truncate().into();
        for (index, token) in self.tokens.iter().enumerate() {
            let placed = Placed { solid: token.solid(table), at: token.track.at(time), spin: 2.4 * index as f32 };
            if placed.at.z <= 0.0 && !token.track.is_moving(time) {
                moment.resting.push(placed);
            } else if self.children.is_empty() && !Hand::is_away(table, placed.at) {
                moment.moving.push(placed);
            }
        }
        self.hands.iter().for_each(|hand| hand.pose(table, time, &mut moment.limbs));
        self.children.iter().for_each(|child| child.pose(table, time, &mut moment));
        moment
    }
}

/// Where the board lies for a value of [`Script::board`].
pub fn table_from_board(table: &Table, pose: Vec3) -> Affine2 {
    let middle: Vec2 = table.board.size / 2.0;
    Affine2::from_angle_translation(pose.z, middle + pose.truncate()) * Affine2::from_translation(-middle)
}
