use sonor_coach::{Advice, Hand, Level, Reason, Situation, advise};
use sonor_core::{
    BoardSize, Decision, Outcome, PieceId, Point, Position, Reaching, Referee, Ruleset, Ruling, Side, Status,
};

use crate::{make, play_half, set_down, start};

fn strong(position: &Position, hand: Hand) -> Advice {
    advise(&Situation::new(position, hand).unwrap(), Level::Strong, 1)
}

#[test]
fn it_plays_both_sides_to_the_end_without_a_fault_under_every_house_rule() {
    let printed = Ruleset::default;
    for rules in [
        Ruleset { fugitives: 9, pursuers: 3, ..printed() },
        Ruleset { fugitives: 1, ..printed() },
        Ruleset { large: Side::Fugitive, pursuers: 2, ..printed() },
        Ruleset { reaching: Reaching::WhollyPast, ruling: Ruling::Traditional, ..printed() },
        Ruleset { valued: true, ruling: Ruling::At([5.0, 30.0, 35.0]), ..printed() },
        Ruleset::for_size(BoardSize { width: 14.8, length: 21.0 }),
        Ruleset::for_size(BoardSize { width: 40.0, length: 90.0 }),
    ] {
        for (levels, hand) in [
            ([Level::Beginner, Level::Medium], Hand::Shaky),
            ([Level::Medium, Level::Easy], Hand::Steady),
            ([Level::Medium, Level::Beginner], Hand::Shaky),
            ([Level::Easy, Level::Beginner], Hand::Steady),
        ] {
            let mut referee = Referee::new(rules.clone());
            start(&mut referee);
            play_half(&mut referee, levels, hand, 1);
            assert!(referee.state().halves[0].over);
        }
    }
}

#[test]
fn the_weaker_levels_each_beat_the_one_below() {
    for pair in Level::ALL[..3].windows(2) {
        let wins = (0..6).filter(|&seed| {
            let mut referee = Referee::new(Ruleset::default());
            for levels in [[pair[1], pair[0]], [pair[0], pair[1]]] {
                start(&mut referee);
                play_half(&mut referee, levels, Hand::Steady, seed);
            }
            referee.state().outcome().unwrap().winner == Some(1)
        });
        assert!(wins.count() >= 5, "{pair:?}");
    }
}

#[test]
fn a_seed_repeats_its_turn_and_another_varies_it() {
    let situation = Situation::new(&Position::opening(&Ruleset::default()), Hand::Steady).unwrap();
    for level in &Level::ALL[..3] {
        assert_eq!(advise(&situation, *level, 1), advise(&situation, *level, 1));
        assert_ne!(advise(&situation, *level, 1).steps, advise(&situation, *level, 2).steps);
    }
}

#[test]
fn it_finds_the_step_that_catches_two() {
    let advice = strong(&set_down(&[[12.5, 35.5], [17.5, 35.5]], [15.0, 30.0], Side::Pursuer), Hand::Steady);
    assert_eq!((advice.reason.unwrap().1, advice.expected_points), (Reason::CatchesSeveral, 4.0));
}

#[test]
fn it_takes_the_valuable_fugitive_where_it_can_have_only_one() {
    let rules = Ruleset { valued: true, ..Ruleset::default() };
    for dear in [0, 1] {
        let mut pieces = set_down(&[[9.0, 35.5], [21.0, 35.5]], [15.0, 35.0], Side::Pursuer).pieces();
        pieces[dear].value = 5;
        let position = Position::set_down(&rules, &rules.field(), &pieces, Side::Pursuer).unwrap();
        assert_eq!(strong(&position, Hand::Steady).reason.unwrap().1, Reason::Catches(pieces[dear].id));
    }
}

#[test]
fn on_equal_points_it_plays_for_the_tie_break() {
    // Either capture saves one point. Only that of fugitive 1 keeps a fugitive from line III.
    let rules = Ruleset { fugitives: 2, ruling: Ruling::At([9.0, 30.0, 38.0]), ..Ruleset::default() };
    let mut referee = Referee::new(rules);
    start(&mut referee);
    let (f1, f2, p) = (PieceId::fugitive(1), PieceId::fugitive(2), PieceId::pursuer(1));
    let moved = |piece, x, y| Decision::Move { piece, to: Point::new(x, y) };
    for decision in [Decision::Pass, moved(f1, 5.0, 31.0), moved(f2, 25.0, 31.0), Decision::EndHalf] {
        referee.decide(&decision, 0.0).unwrap();
    }
    start(&mut referee);
    for decision in [Decision::Pass, moved(p, 15.0, 31.0), moved(f1, 11.0, 35.5), moved(f2, 20.0, 27.5)] {
        referee.decide(&decision, 0.0).unwrap();
    }
    let situation = Situation::in_match(referee.state(), Hand::Steady).unwrap();
    make(&mut referee, &advise(&situation, Level::Strong, 1).steps);
    assert_eq!(referee.state().piece(f1).unwrap().status, Status::Caught);
    play_half(&mut referee, [Level::Easy, Level::Strong], Hand::Steady, 1);
    let Outcome { halves, .. } = referee.state().outcome().unwrap();
    assert_eq!(halves.map(|half| (half.points, half.reached[2])), [(4, 0), (4, 0)]);
}

#[test]
fn a_capture_meant_for_a_shaky_hand_holds_when_the_step_strays() {
    // The best landing for the next fugitive only grazes the first.
    let position = set_down(&[[10.0, 24.0], [22.0, 27.0]], [12.0, 19.5], Side::Pursuer);
    let (from, step) = (Point::new(12.0, 19.5), strong(&position, Hand::Shaky).steps[0]);
    let angle = (step.to.y - from.y).atan2(step.to.x - from.x);
    for stray in [-0.1, 0.0, 0.1] {
        let strayed = sonor_core::Step { to: from + Point::polar(4.0, angle + stray), ..step };
        assert_eq!(position.play(strayed).unwrap().1.caught().count(), 1, "{stray}");
    }
}

#[test]
fn it_has_nothing_to_say_of_the_floor_game() {
    assert_eq!(Situation::new(&Position::opening(&Ruleset::floor()), Hand::Steady), None);
}
