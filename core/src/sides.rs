//! Whose the pieces in a lone photograph are: the odd one out is the pursuer.

use crate::{Paint, Ruleset, SeenPiece, Side};

/// Two sides' pieces differ at least by this factor. The floor game's closest sizes, 30 and 38 cm, differ by 1.27.
const SIZES_DIFFER: f64 = 1.18;
/// Two sides' paints are at least so far apart, and so many times further than one side's.
const PAINTS_DIFFER: (f64, f64) = (0.04, 1.5);
/// The same for a guess, where no piece stands out so far.
const PAINTS_HARDLY_DIFFER: (f64, f64) = (0.02, 1.0);
/// What lightness counts for beside hue in that. Zones, shade, sheen and neighbours change it most of all.
const LIGHTNESS: f64 = 1.0 / 6.0;

/// The side of each piece, where the players have `said` that of some, and whether the pursuer is only a guess.
pub(crate) fn sides(seen: &[SeenPiece], said: &[Option<Side>], rules: &Ruleset) -> (Vec<Side>, bool) {
    let plainly = by_size(seen, rules).or_else(|| by_paint(seen, rules, PAINTS_DIFFER));
    let guess = plainly.is_none().then(|| by_paint(seen, rules, PAINTS_HARDLY_DIFFER)).flatten();
    let is_unspoken = |odd: &Vec<bool>| (0..seen.len()).any(|at| odd[at] && said.get(at).is_none_or(Option::is_none));
    let is_a_guess = guess.as_ref().is_some_and(is_unspoken);
    let is_pursuer = plainly.or(guess).unwrap_or_else(|| {
        // All are alike, so one side has left the board.
        let [fugitive, pursuer] = Side::BOTH.map(|side| rules.diameter(side));
        let is_sized_so = |piece: &SeenPiece| (piece.diameter - pursuer).abs() < (piece.diameter - fugitive).abs();
        seen.iter().map(|piece| seen.len() <= most(Side::Pursuer, rules) && is_sized_so(piece)).collect()
    });
    // Once the players have pointed out the pursuers, the rest flee.
    let are_all_named = said.iter().filter(|&&side| side == Some(Side::Pursuer)).count() >= rules.count(Side::Pursuer);
    let guessed = |is_pursuer: bool| if is_pursuer && !are_all_named { Side::Pursuer } else { Side::Fugitive };
    let side = |index: usize| said.get(index).copied().flatten().unwrap_or(guessed(is_pursuer[index]));
    ((0..seen.len()).map(side).collect(), is_a_guess && !are_all_named)
}

/// The most pieces that a side has on the board. The fugitives share a spare on the table, and all others have their own.
pub(crate) fn most(side: Side, rules: &Ruleset) -> usize {
    let shares_a_spare = side == Side::Fugitive && !rules.size.is_floor();
    rules.count(side) + if shares_a_spare { 1 } else { rules.count(side) }
}

/// Splits the pieces at the widest step in size.
fn by_size(seen: &[SeenPiece], rules: &Ruleset) -> Option<Vec<bool>> {
    let mut sizes: Vec<f64> = seen.iter().map(|piece| piece.diameter).collect();
    sizes.sort_by(f64::total_cmp);
    let widest = (1..sizes.len()).max_by(|&a, &b| (sizes[a] / sizes[a - 1]).total_cmp(&(sizes[b] / sizes[b - 1])));
    let small = widest.filter(|&small| sizes[small] / sizes[small - 1] >= SIZES_DIFFER)?;
    let large = sizes.len() - small;
    // Several pursuers may outnumber the last fugitives, and children's circles have the sizes of the rules.
    let is_odd = |few: usize, many: usize| {
        few < many && few <= most(Side::Pursuer, rules) && many > rules.count(Side::Pursuer) && !rules.size.is_floor()
    };
    let large_pursue = is_odd(large, small) || (!is_odd(small, large) && rules.large == Side::Pursuer);
    Some(seen.iter().map(|piece| (piece.diameter >= sizes[small]) == large_pursue).collect())
}

fn by_paint(seen: &[SeenPiece], rules: &Ruleset, differ: (f64, f64)) -> Option<Vec<bool>> {
    let paints = seen.iter().map(|piece| piece.paint).collect::<Option<Vec<_>>>()?;
    paints_apart(&paints, most(Side::Pursuer, rules), differ)
}

/// The few paints, `at_most` so many, that stand furthest from all the others, if any stand out.
pub fn odd_paints(paints: &[Paint], at_most: usize) -> Option<Vec<bool>> {
    paints_apart(paints, at_most, PAINTS_DIFFER)
}

fn paints_apart(paints: &[Paint], at_most: usize, (least, times): (f64, f64)) -> Option<Vec<bool>> {
    let distance = |Paint(one): Paint, Paint(other): Paint| {
        let [lightness, a, b] = [0, 1, 2].map(|axis| f64::from(one[axis] - other[axis]));
        (LIGHTNESS * lightness).hypot(a.hypot(b))
    };
    let apart = |odd: &[bool], is_across: bool| {
        let pairs = (0..paints.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs
            .filter(|&(a, b)| (odd[a] != odd[b]) == is_across)
            .map(|(a, b)| distance(paints[a], paints[b]))
            .collect::<Vec<_>>()
    };
    let splits = paints.iter().map(|own| paints.iter().map(|other| distance(*own, *other) < least).collect::<Vec<_>>());
    let splits = splits.filter_map(|odd| {
        let few = odd.iter().filter(|&&is_odd| is_odd).count();
        let (between, within) =
            (apart(&odd, true).into_iter().reduce(f64::min)?, apart(&odd, false).into_iter().fold(0.0, f64::max));
        (2 * few < paints.len() && few <= at_most && between > times * within).then_some((between, odd))
    });
    splits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, odd)| odd)
}
