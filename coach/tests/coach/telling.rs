use sonor_coach::{Colour, Name, Telling, Way};
use sonor_core::{Paint, PieceId, Point, Side, Step, Token};

use crate::set_down;

const RED: Paint = Paint([0.58, 0.18, 0.09]);
const WOOD: Paint = Paint([0.75, 0.03, 0.07]);
const BLUE: Paint = Paint([0.5, -0.03, -0.16]);

#[test]
fn a_step_is_told_by_what_a_child_sees_on_the_board() {
    let position = set_down(&[[5.0, 10.0], [15.0, 14.0], [25.0, 10.5], [28.0, 20.0]], [15.0, 20.5], Side::Fugitive);
    let paint = |token: &Token| [RED, WOOD, BLUE, BLUE].get(usize::from(token.id.number - 1)).copied();
    let (f, p, red) = (PieceId::fugitive, PieceId::pursuer(1), Name::Painted(Colour::Red));
    for (piece, toward, name, way) in [
        (p, [5.0, 10.0], Name::Numbered(p), Way::Toward(red)),
        (p, [15.0, 14.0], Name::Numbered(p), Way::Catching(Name::Nearest)),
        (p, [28.0, 25.0], Name::Numbered(p), Way::InFrontOf(Name::Leading)),
        (p, [15.0, 40.0], Name::Numbered(p), Way::Back),
        (f(1), [5.0, 40.0], red, Way::Ahead),
        (f(1), [0.0, 15.0], red, Way::Slanting { along: 1, outward: Some(true) }),
        (f(2), [15.0, 0.0], Name::Nearest, Way::Away),
        (f(2), [0.0, 14.0], Name::Nearest, Way::Slanting { along: 0, outward: None }),
        (f(3), [20.0, 5.0], Name::Numbered(f(3)), Way::Slanting { along: -1, outward: Some(false) }),
    ] {
        let token = position.token(piece).unwrap();
        let to = token.centre + (Point::from(toward) - token.centre).unit().unwrap() * token.diameter;
        assert_eq!(Telling::of(&position, Step { piece, to }, paint), Some(Telling { piece: name, way }));
    }
}
