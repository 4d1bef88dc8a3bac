use glam::{Vec2, Vec3};
use sonor_core::Side;

use super::hand::{Hand, Look};
use super::script::{Script, table_from_board};
use crate::dice::Dice;
use crate::scene::Table;
use crate::{Mishap, Plan};

/// The way that a piece is lifted before it is carried.
const LIFT: Vec3 = Vec3::new(0.0, 0.0, 2.5);

/// Acts out at the table what the players decide. Places are the field's.
pub struct Stage<'a> {
    pub script: Script,
    table: &'a Table,
    /// How long each movement takes, where 1 is unhurried.
    pace: f32,
    /// Whether the board has been turned round, so that the fugitives' edge is at the far seat.
    turned: bool,
    /// Centimetres from the board's middle to the row of pieces that are out of play.
    aside: f32,
    /// The token in each hand.
    held: [Option<usize>; 4],
    /// The token that is each side's spare.
    pub spares: [usize; 2],
}

impl<'a> Stage<'a> {
    pub fn new(plan: &Plan, table: &'a Table, dice: &mut Dice) -> Self {
        let mut script = Script::new();
        for end in [-1.0, 1.0] {
            let look = Look::random(dice);
            script.hands.extend([1.0, -1.0].map(|handedness| Hand::new(table, end, handedness, look)));
        }
        let spares = Side::BOTH.map(|side| script.add_token(side, script.hands[0].home));
        let half_size = table.board.size / 2.0 + table.board.margin;
        let room =
            if plan.mishaps.contains(&Mishap::BoardTurned) { half_size.length() + 3.0 } else { half_size.x + 5.5 };
        let aside = room * (half_size.x - table.viewpoint.eye.x).signum();
        let pace = dice.between(0.7, if plan.short { 0.8 } else { 1.1 });
        Self { script, table, pace, turned: false, aside, held: [None; 4], spares }
    }

    /// The right and the left hand of whoever plays `side`.
    fn hands(&self, side: Side) -> [usize; 2] {
        if (side == Side::Pursuer) == self.turned { [0, 1] } else { [2, 3] }
    }

    pub fn on_table(&self, place: Vec2) -> Vec3 {
        table_from_board(self.table, self.script.board.end()).transform_point2(place).extend(0.0)
    }

    /// Where a token is kept while it is out of play.
    pub fn beside(&self, token: usize) -> Vec3 {
        let middle = self.table.board.size / 2.0;
        Vec3::new(middle.x + self.aside, 4.0 + 4.2 * token as f32, self.table.level())
    }

    pub fn radius(&self, token: usize) -> f32 {
        self.table.solids[self.script.tokens[token].solid(self.table)].radius
    }

    pub fn spare_radius(&self, side: Side) -> f32 {
        self.radius(self.spares[side as usize])
    }

    pub fn wait(&mut self, seconds: f32) {
        self.script.now += seconds;
    }

    /// Starts a hand toward a piece of `side` that would stand at `base`, and says how long that will take.
    fn send(&mut self, hand: usize, side: Side, base: Vec3, seconds: f32) -> f32 {
        let (script, grip) = (&mut self.script, Vec3::Z * self.table.piece(side).height);
        let track = &mut script.hands[hand].track;
        let seconds = self.pace * (seconds + 0.004 * track.end().distance(base + grip));
        if let Some(token) = self.held[hand] {
            script.tokens[token].track.go(script.now, 0.0, track.end() - grip);
            script.tokens[token].track.go(script.now, seconds, base);
        }
        track.go(script.now, seconds, base + grip);
        seconds
    }

    fn reach(&mut self, hand: usize, side: Side, base: Vec3, seconds: f32) {
        let seconds = self.send(hand, side, base, seconds);
        self.wait(seconds);
    }

    fn pick_up(&mut self, hand: usize, token: usize) {
        let (side, at) = (self.script.tokens[token].side, self.script.tokens[token].track.end());
        self.reach(hand, side, at, 0.2);
        self.held[hand] = Some(token);
        self.reach(hand, side, at + LIFT, 0.12);
    }

    fn set_down(&mut self, hand: usize, side: Side, at: Vec3) {
        self.reach(hand, side, at + LIFT, 0.2);
        self.reach(hand, side, at, 0.12);
        self.held[hand] = None;
    }

    /// Draws a hand back a little, still over the board.
    fn hover(&mut self, hand: usize, side: Side) -> f32 {
        let at = self.script.hands[hand].track.end();
        self.send(hand, side, (at.truncate() + self.script.hands[hand].back(at) * 6.0).extend(2.0), 0.2)
    }

    /// Takes every hand away, with the spare that it holds.
    pub fn withdraw(&mut self) {
        let mut longest: f32 = 0.0;
        for side in Side::BOTH {
            for hand in self.hands(side) {
                if !Hand::is_away(self.table, self.script.hands[hand].track.end()) {
                    longest = longest.max(self.send(hand, side, self.script.hands[hand].home, 0.15));
                }
                self.held[hand] = None;
            }
        }
        self.wait(longest);
    }

    /// Takes the hands away and lets everyone look.
    pub fn pause(&mut self, seconds: f32) {
        self.withdraw();
        self.wait(seconds);
    }

    /// Presses `token` down, stands the spare `at` a place and lifts the first. Gives the token that now stands.
    pub fn step_with_spare(&mut self, token: usize, to: Vec2) -> usize {
        let (side, from) = (self.script.tokens[token].side, self.script.tokens[token].track.end());
        let ([right, left], spare) = (self.hands(side), self.spares[side as usize]);
        self.held[right] = Some(spare);
        self.send(left, side, from, 0.15);
        self.set_down(right, side, self.on_table(to));
        self.wait(0.1);
        self.hover(left, side);
        self.pick_up(right, token);
        self.spares[side as usize] = token;
        spare
    }

    /// Presses `token` down, stands the spare at a place, looks at it for some `seconds`, and takes the spare up again.
    pub fn try_spare(&mut self, token: usize, to: Vec2, seconds: f32) {
        let (side, from) = (self.script.tokens[token].side, self.script.tokens[token].track.end());
        let ([right, left], spare) = (self.hands(side), self.spares[side as usize]);
        self.held[right] = Some(spare);
        self.send(left, side, from, 0.15);
        self.set_down(right, side, self.on_table(to));
        self.hover(right, side);
        self.wait(seconds);
        self.pick_up(right, spare);
    }

    /// Holds a fingertip so high over a piece that would stand `at` a place.
    pub fn touch(&mut self, side: Side, at: Vec2, height: f32, seconds: f32) {
        self.reach(self.hands(side)[1], side, self.on_table(at) + Vec3::Z * height, 0.25);
        self.wait(seconds);
    }

    /// Picks a token up and puts it back, having held it over the board or `out_of_sight`.
    pub fn fiddle(&mut self, token: usize, seconds: f32, out_of_sight: bool) {
        let (side, at) = (self.script.tokens[token].side, self.script.tokens[token].track.end());
        let [_, left] = self.hands(side);
        self.pick_up(left, token);
        let way = if out_of_sight {
            self.send(left, side, self.script.hands[left].home, 0.15)
        } else {
            self.hover(left, side)
        };
        self.wait(way + seconds);
        self.set_down(left, side, at);
    }

    pub fn slide(&mut self, token: usize, to: Vec2) {
        let (side, from) = (self.script.tokens[token].side, self.script.tokens[token].track.end());
        let [_, left] = self.hands(side);
        self.reach(left, side, from + LIFT, 0.2);
        self.reach(left, side, from, 0.1);
        self.held[left] = Some(token);
        self.reach(left, side, self.on_table(to), 0.4);
        self.held[left] = None;
        self.reach(left, side, self.on_table(to) + LIFT, 0.12);
    }

    /// Has the player of `side` carry a token to a place on the table.
    pub fn carry(&mut self, side: Side, token: usize, to: Vec3) {
        let [_, left] = self.hands(side);
        self.pick_up(left, token);
        self.set_down(left, self.script.tokens[token].side, to);
    }

    pub fn leave_spare(&mut self, at: Vec2) {
        let [right, _] = self.hands(Side::Fugitive);
        self.held[right] = Some(self.spares[0]);
        self.set_down(right, Side::Fugitive, self.on_table(at));
    }

    pub fn fetch_spare(&mut self) {
        self.pick_up(self.hands(Side::Fugitive)[0], self.spares[0]);
    }

    /// Pushes the board by its end, with the pieces on it, by a shift in x and y and a turn in z.
    pub fn push_board(&mut self, by: Vec3, seconds: f32) {
        let ([right, _], before) = (self.hands(Side::Fugitive), table_from_board(self.table, self.script.board.end()));
        let edge = Vec2::new(self.table.board.size.x / 3.0, -self.table.board.margin);
        self.reach(right, Side::Fugitive, self.on_table(edge), 0.2);
        let (script, size) = (&mut self.script, self.table.board.field().size);
        script.board.go(script.now, seconds, script.board.end() + by);
        let after = table_from_board(self.table, script.board.end());
        for token in &mut script.tokens {
            let place = before.inverse().transform_point2(token.track.end().truncate());
            if size.beyond(crate::scene::point(place)) < 0.0 {
                token.track.go(script.now, seconds, after.transform_point2(place).extend(0.0));
            }
        }
        self.wait(seconds);
        self.withdraw();
    }

    /// Changes ends at half-time, with the board or with the seats.
    pub fn change_ends(&mut self, turn_board: Option<Vec3>) {
        if let Some(turn) = turn_board {
            self.push_board(turn, 1.2);
            self.turned = true;
        } else {
            let looks = [2, 2, 0, 0].map(|hand| (self.script.now, self.script.hands[hand].looks[0].1));
            self.script.hands.iter_mut().zip(looks).for_each(|(hand, look)| hand.looks.push(look));
        }
    }
}
