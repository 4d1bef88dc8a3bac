//! What the computer and the coach say.

use sonor_coach::{Colour, HalfReview, Level, Moment, Name, Reason, Review, Telling, Way};
use sonor_core::{PieceId, Position, Side, Step, Unplayable};

use super::{Words, numeral};

impl Words {
    /// A level's name.
    pub fn level(&self, level: Level) -> String {
        self.get(&format!("level-{}", level.code()))
    }

    /// A step, for a child to follow: "The pursuer goes toward the red one."
    pub fn telling(&self, Telling { piece, way }: Telling) -> String {
        let piece = ("piece", self.name(piece, "tell").into());
        let with_other = |key, other| self.sentence(key, &[piece.clone(), ("other", self.other(other).into())]);
        match way {
            Way::Toward(other) => with_other("tell-toward", other),
            Way::Catching(other) => with_other("tell-catching", other),
            Way::InFrontOf(other) => with_other("tell-in-front-of", other),
            Way::Away => self.sentence("tell-away", &[piece]),
            Way::Ahead => self.sentence("tell-ahead", &[piece]),
            Way::Back => self.sentence("tell-back", &[piece]),
            Way::Slanting { along, outward } => {
                let across = outward.map_or("either", |outward| if outward { "out" } else { "in" });
                self.sentence("tell-slanting", &[piece, ("along", along.into()), ("across", across.into())])
            }
        }
    }

    /// A step on a board whose pieces show their numbers.
    pub fn step(&self, position: &Position, step: Step) -> String {
        Telling::numbered(position, step).map(|telling| self.telling(telling)).unwrap_or_default()
    }

    /// Why a step of this piece is good, in one sentence.
    pub fn reason(&self, piece: PieceId, reason: Reason) -> String {
        let other = |id| ("other", self.other(Name::Numbered(id)).into());
        let line = |line| ("line", numeral(line).into());
        let (key, mut arguments) = match reason {
            Reason::CatchesSeveral => ("catches-several", vec![]),
            Reason::Catches(prey) => ("catches", vec![other(prey)]),
            Reason::CutsOff(prey, before) => ("cuts-off", vec![other(prey), line(before)]),
            Reason::ClosesIn => ("closes-in", vec![]),
            Reason::Reaches(reached) => ("reaches", vec![line(reached)]),
            Reason::Dodges => ("dodges", vec![]),
            Reason::Lures(friend) => ("lures", vec![("friend", self.piece_in_sentence(friend).into())]),
            Reason::Delays => ("delays", vec![]),
            Reason::Spreads => ("spreads", vec![]),
            Reason::KeepsAway => ("keeps-away", vec![]),
            Reason::Races(goal) => ("races", vec![line(goal)]),
            Reason::Advances => ("advances", vec![]),
        };
        arguments.push(("piece", self.piece_in_sentence(piece).into()));
        self.sentence(&format!("reason-{key}"), &arguments)
    }

    /// Why pieces make no position to play on from.
    pub fn unplayable(&self, why: Unplayable) -> String {
        let side = |side| ("side", if side == Side::Fugitive { "fugitive" } else { "pursuer" }.into());
        let named = |argument, id| (argument, self.piece_in_sentence(id).into());
        match why {
            Unplayable::Missing(missing) => self.with("unplayable-missing", &[side(missing)]),
            Unplayable::TooMany(crowded, most) => {
                self.with("unplayable-too-many", &[side(crowded), ("most", most.into())])
            }
            Unplayable::Twice(id) => self.sentence("unplayable-twice", &[named("piece", id)]),
            Unplayable::Size(id) => self.sentence("unplayable-size", &[named("piece", id)]),
            Unplayable::OffBoard(id) => self.sentence("unplayable-off-board", &[named("piece", id)]),
            Unplayable::Overlap(a, b) => self.sentence("unplayable-overlap", &[named("piece", a), named("second", b)]),
            Unplayable::Spares => self.get("unplayable-spares"),
            Unplayable::Over => self.get("unplayable-over"),
        }
    }

    /// The points that the fugitives can expect.
    pub fn expected_points(&self, points: f64) -> String {
        self.with("advice-expected", &[("points", self.number(points).into())])
    }

    /// The caption of a half's graph.
    pub fn reviewed_half(&self, half: &HalfReview, names: &[String; 2]) -> String {
        self.with("review-half", &[("half", half.half.into()), ("name", names[half.fleeing].as_str().into())])
    }

    /// Whose moment it was, and when.
    pub fn moment_title(&self, Moment { player, turn, .. }: &Moment, names: &[String; 2]) -> String {
        let name = names[*player].as_str().into();
        self.with("review-moment", &[("name", name), ("half", turn.half.into()), ("turn", turn.number.into())])
    }

    /// What there was to gain at a moment, and how.
    pub fn moment(&self, moment: &Moment) -> String {
        // The coach can't tell a cost more finely than this.
        let cost = (moment.cost * 2.0).round() / 2.0;
        let key = if moment.turn.side() == Side::Fugitive { "review-cost" } else { "review-cost-pursuer" };
        let chance = self.with(key, &[("cost", self.number(cost).into()), ("count", cost.into())]);
        format!("{chance} {}", self.reason(moment.key.piece, moment.reason))
    }

    /// The step that was played at a moment and the better one, for where they can't be drawn.
    pub fn moment_steps(&self, moment: &Moment) -> [String; 2] {
        let told =
            |key, step| self.with(key, &[("step", self.placed_step(moment.turn.situation.position(), step).into())]);
        let stood = || self.with("review-stood", &[("piece", self.piece(moment.key.piece).into())]);
        [moment.played().map_or_else(stood, |played| told("review-played", played)), told("review-better", moment.key)]
    }

    /// A step in words, and where it ends in centimetres.
    pub fn placed_step(&self, position: &Position, step: Step) -> String {
        let [x, y] = [step.to.x, step.to.y].map(|length| self.number(length).into());
        self.with("advice-step", &[("telling", self.step(position, step).into()), ("x", x), ("y", y)])
    }

    /// A word for each player in whose turns a review found nothing.
    pub fn praise(&self, review: &Review, names: &[String; 2]) -> Vec<String> {
        let is_flawless = |&player: &usize| review.moments.iter().all(|moment| moment.player != player);
        let flawless = (0..2).filter(is_flawless).filter(|_| !review.halves.is_empty());
        flawless.map(|player| self.with("review-well-played", &[("name", names[player].as_str().into())])).collect()
    }

    fn other(&self, name: Name) -> String {
        match name {
            Name::Numbered(id) => self.with("tell-other-numbered", &[("number", id.number.into())]),
            _ => self.name(name, "tell-other"),
        }
    }

    fn name(&self, name: Name, form: &str) -> String {
        match name {
            Name::Numbered(id) => self.piece_in_sentence(id),
            Name::Painted(colour) => self.with(&format!("{form}-painted"), &[("colour", code(colour).into())]),
            Name::Only => self.get(&format!("{form}-only")),
            Name::Leading => self.get(&format!("{form}-leading")),
            Name::Hindmost => self.get(&format!("{form}-hindmost")),
            Name::Nearest => self.get(&format!("{form}-nearest")),
        }
    }
}

fn code(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "red",
        Colour::Yellow => "yellow",
        Colour::Green => "green",
        Colour::Blue => "blue",
        Colour::Purple => "purple",
        Colour::White => "white",
        Colour::Black => "black",
    }
}
