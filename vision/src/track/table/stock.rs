//! When the whole board is searched for overlooked pieces, which costs as much as twenty looks at a patch.

/// How many times in a row the hands may leave without a search.
const MOST_SPARED: u8 = 11;

#[derive(Default)]
pub(super) struct Stock {
    /// How many pieces stood there after the last search.
    pieces: usize,
    /// Whether a piece has been put down since that number last changed. In setting up none has, and the last may be
    /// the overlooked one.
    has_stepped: bool,
    /// How many times in a row play has accounted for them. One more is then the spare.
    spared: u8,
}

impl Stock {
    pub fn note_arrival(&mut self) {
        self.has_stepped = true;
    }

    /// The hands have left so many pieces. The dearer search that follows the first is for a piece that is missing, not
    /// for one with a finger on it.
    pub fn wants_search(&mut self, pieces: usize, are_at_rest: bool, is_first: bool) -> bool {
        self.has_stepped &= pieces == self.pieces || (self.spared > 0 && pieces == self.pieces + 1);
        self.spared += 1;
        if are_at_rest { !self.has_stepped || self.spared > MOST_SPARED } else { is_first }
    }

    pub fn searched(&mut self, pieces: usize) {
        *self = Self { pieces, has_stepped: self.has_stepped && pieces == self.pieces, spared: 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_is_searched_unless_play_accounts_for_every_piece() {
        // Whether a piece was put down, how many then stand, whether all rest, and whether to search.
        let visits = [
            ("set up", true, 5, true, true),
            ("the last one is overlooked", false, 5, true, true),
            ("it is seen", true, 6, true, true),
            ("a step", true, 6, true, false),
            ("pointing", false, 6, true, false),
            ("the spare is parked", true, 7, true, false),
            ("it is taken away", false, 6, true, false),
            ("one is out of sight", false, 6, false, true),
            ("one is missing", true, 5, true, true),
            ("pointing after that", false, 5, true, true),
        ];
        let routine = (0..=MOST_SPARED).map(|step| ("routine", true, 5, true, step == MOST_SPARED));
        let mut stock = Stock::default();
        for (what, was_put_down, pieces, are_at_rest, is_searched) in visits.into_iter().chain(routine) {
            if was_put_down {
                stock.note_arrival();
            }
            assert_eq!(stock.wants_search(pieces, are_at_rest, true), is_searched, "{what}");
            if is_searched {
                stock.searched(pieces);
            }
        }
    }

    #[test]
    fn it_is_searched_again_for_a_missing_piece_and_not_for_one_under_a_finger() {
        assert_eq!(
            [true, false].map(|are_at_rest| Stock::default().wants_search(5, are_at_rest, false)),
            [true, false]
        );
    }
}
