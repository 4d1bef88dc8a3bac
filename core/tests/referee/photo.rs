use sonor_core::{Oddity, Paint, Point, Ruleset, SeenPiece, Side, Verdict};

const RED: Paint = Paint([0.6, 0.2, 0.1]);
const BLUE: Paint = Paint([0.5, -0.03, -0.2]);
const GREEN: Paint = Paint([0.6, -0.15, 0.1]);
const NAVY: Paint = Paint([0.44, 0.0, -0.12]);
/// One black paint, on a pale part of the board and on a dark one.
const BLACK: Paint = Paint([0.27, 0.0, 0.0]);
const GREY: Paint = Paint([0.47, 0.0, 0.0]);

/// Pieces of these diameters and paints, well apart.
fn standing(pieces: &[(f64, Paint)]) -> Vec<SeenPiece> {
    let piece = |(&(diameter, paint), y): (&(f64, Paint), u8)| SeenPiece {
        paint: Some(paint),
        ..SeenPiece::new(Point::new(15.0, 3.0 + 4.5 * f64::from(y)), diameter, 0.03)
    };
    pieces.iter().zip(0..).map(piece).collect()
}

fn sides(verdict: &Verdict) -> String {
    verdict.pieces.iter().map(|piece| if piece.id.side == Side::Pursuer { 'P' } else { 'f' }).collect()
}

#[test]
fn the_odd_one_out_is_the_pursuer() {
    type Case<'a> = (&'a str, &'a [(f64, Paint)], &'a str);
    let cases: [Case; 9] = [
        ("larger", &[(2.0, RED), (2.1, RED), (4.0, RED), (1.9, RED)], "ffPf"),
        ("smaller", &[(4.0, RED), (2.0, RED), (4.1, RED), (3.9, RED)], "fPff"),
        ("of another colour", &[(3.0, RED), (3.0, RED), (3.0, RED), (3.0, BLUE)], "fffP"),
        ("of another colour, in uneven light", &[(3.0, BLACK), (3.0, NAVY), (3.0, GREY), (3.0, GREY)], "fPff"),
        ("larger, among all colours", &[(2.0, RED), (2.2, GREEN), (1.8, BLUE), (3.6, RED)], "fffP"),
        ("with its spare", &[(2.0, RED), (4.0, BLUE), (2.0, RED), (4.0, BLUE), (2.0, RED)], "fPfPf"),
        ("none is odd, so the large one", &[(4.0, RED), (2.0, RED)], "Pf"),
        ("all alike", &[(2.0, RED), (2.0, RED), (2.0, RED)], "fff"),
        ("alone", &[(4.0, RED)], "P"),
    ];
    for (case, pieces, expected) in cases {
        assert_eq!(sides(&Verdict::of(&standing(pieces), None, &Ruleset::default())), expected, "{case}");
    }
}

#[test]
fn a_piece_that_may_only_be_in_the_shade_is_the_pursuer_with_a_warning_until_the_players_speak() {
    let (seen, rules) = (standing(&[(3.0, GREY), (3.0, GREY), (3.0, BLACK), (3.0, GREY)]), Ruleset::default());
    let (pursuer, fugitive) = (Some(Side::Pursuer), Some(Side::Fugitive));
    for (said, expected, oddities) in [
        (vec![], "ffPf", vec![Oddity::UnclearPursuer(seen[2].centre)]),
        (vec![pursuer], "Pfff", vec![]),
        (vec![None, None, fugitive], "ffff", vec![Oddity::NoPursuer]),
    ] {
        let verdict = Verdict::with_sides(&seen, &said, None, &rules);
        assert_eq!((sides(&verdict).as_str(), verdict.oddities(&rules)), (expected, oddities));
    }
}

#[test]
fn naming_the_pursuer_makes_the_rest_flee() {
    let (seen, rules) = (standing(&[(2.0, RED), (2.0, GREEN), (4.0, RED)]), Ruleset::default());
    assert_eq!(sides(&Verdict::with_sides(&seen, &[None, Some(Side::Pursuer)], None, &rules)), "fPf");
}

#[test]
fn what_no_game_leads_to_is_named() {
    let rules = Ruleset::default();
    let oddities = |seen: &[SeenPiece]| Verdict::of(seen, None, &rules).oddities(&rules);
    let with_fugitives = |count: usize| standing(&[vec![(4.0, BLUE)], vec![(2.0, RED); count]].concat());
    assert_eq!(oddities(&with_fugitives(6)), [], "one is the spare");
    assert_eq!(oddities(&with_fugitives(7)), [Oddity::TooMany(Side::Fugitive)]);
    assert_eq!(oddities(&with_fugitives(5)[1..]), [Oddity::NoPursuer]);
    let mut crushed = with_fugitives(2);
    crushed[1].centre.y = 5.0;
    assert!(matches!(oddities(&crushed)[..], [Oddity::Overlap(_)]));
}
