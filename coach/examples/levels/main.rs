//! Plays each level against the one below it and against three strangers, and times its turns.
//!
//! `cargo run --release -p sonor-coach --example levels [MATCHES]`. It fails if a level doesn't beat the one below.

mod players;

use std::cell::RefCell;
use std::process::ExitCode;

use cpu_time::ThreadTime;
use players::Player;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sonor_coach::{Hand, Level, Situation, advise};
use sonor_core::{Outcome, Point, Position, Ruleset, Side, Tally};

const MOST_TURNS: usize = 80;

fn half(seed: u64, players: [Player; 2]) -> Tally {
    let (rules, dice) = (Ruleset::default(), &mut ChaCha8Rng::seed_from_u64(seed));
    let mut pieces = Position::opening(&rules).pieces();
    for piece in &mut pieces {
        let inward = if piece.id.side == Side::Fugitive { 1.0 } else { -1.0 };
        piece.centre = piece.centre + Point::new(dice.random_range(-1.8..1.8), inward * dice.random_range(0.0..0.8));
    }
    let Ok(mut position) = Position::set_down(&rules, &rules.field(), &pieces, Side::Fugitive) else {
        unreachable!("the pieces are clear of each other and of the edge")
    };
    for (side, player) in Side::BOTH.into_iter().zip(players).cycle().take(2 * MOST_TURNS) {
        if !position.is_over() {
            position.give_turn(side);
            player(&mut position, side, dice);
        }
    }
    position.tally()
}

/// Prints how the first player does against the second, and says whether it wins more than it loses.
fn series(names: [&str; 2], [first, second]: [Player; 2], matches: u64) -> bool {
    let played = |seed| Outcome::of([half(seed, [first, second]), half(seed, [second, first])]);
    let outcomes: Vec<Outcome> = (0..matches).map(played).collect();
    let [won, lost] = [1, 2].map(|half| outcomes.iter().filter(|outcome| outcome.winner == Some(half)).count());
    let [own, other] = [0, 1]
        .map(|half| outcomes.iter().map(|outcome| f64::from(outcome.points()[half])).sum::<f64>() / matches as f64);
    println!("{:>9} v {:10} won {won:2}, lost {lost:2}, points {own:4.1} : {other:4.1}", names[0], names[1]);
    won > lost
}

fn main() -> ExitCode {
    let matches = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(8);
    let seconds = Level::ALL.map(|_| RefCell::new(Vec::new()));
    let computers = Level::ALL.map(|level| {
        let seconds = &seconds[level as usize];
        move |position: &mut Position, _: Side, dice: &mut ChaCha8Rng| {
            let Some(situation) = Situation::new(position, Hand::Steady) else { return };
            let began = ThreadTime::now();
            let advice = advise(&situation, level, dice.random());
            seconds.borrow_mut().push(began.elapsed().as_secs_f64());
            for step in advice.steps {
                *position = position.play(step).unwrap_or_else(|why| panic!("{level:?} chose {step:?}: {why}")).0;
            }
        }
    });
    let names = Level::ALL.map(Level::code);
    let mut holds = series(["child", names[0]], [&players::child, &computers[0]], matches);
    for level in 1..names.len() {
        holds &= series([names[level], names[level - 1]], [&computers[level], &computers[level - 1]], matches);
    }
    let strangers: [(&str, Player); 3] =
        [("child", &players::child), ("tactician", &players::tactician), ("sampler", &players::sampler)];
    for (name, stranger) in strangers {
        holds &= series([names[3], name], [&computers[3], stranger], matches);
    }
    for (name, seconds) in names.iter().zip(&seconds) {
        let seconds = seconds.borrow();
        let (mean, most) =
            (seconds.iter().sum::<f64>() / seconds.len() as f64, seconds.iter().copied().fold(0.0, f64::max));
        println!("{name:>9}: {:5.1} ms of processor time a turn, {:5.1} ms at most", mean * 1e3, most * 1e3);
    }
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
