//! The options that say what is played and on what, shared by several commands.

use std::path::PathBuf;

use anyhow::anyhow;
use sonor_calibration::Pixel;
use sonor_core::{BoardSize, Ruleset, Ruling, Unreadable};
use sonor_session::{Board, KnownSet, Lenses, Rulebook};

use crate::context::Context;

#[derive(clap::Args)]
pub struct RulesOptions {
    /// The field's size in centimetres: 30x42, 29,7x42, 300x420mm or A3. From 2 m long it is the floor game
    /// [default: 30x42]
    #[arg(long, value_name = "SIZE")]
    board: Option<BoardSize>,

    /// Where lines I, II and III are: auto, classic, traditional, or centimetres from the fugitives' edge such as
    /// 10/20/35. `measure` also takes none, for round things on a plain rectangle [default: auto]
    #[arg(long, value_parser = lines)]
    lines: Option<Lines>,

    /// House rules: a file, or the name that they were saved by (see `sonor rules`)
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Lines {
    None,
    Ruled(Ruling),
}

fn lines(text: &str) -> Result<Lines, Unreadable> {
    if text.trim().eq_ignore_ascii_case("none") { Ok(Lines::None) } else { text.parse().map(Lines::Ruled) }
}

impl RulesOptions {
    pub fn is_unruled(&self) -> bool {
        self.lines == Some(Lines::None)
    }

    /// Whether the user has said what is played.
    pub fn are_stated(&self) -> bool {
        self.board.is_some() || self.lines.is_some() || self.rules.is_some()
    }

    /// The rules to play by.
    pub fn for_play(&self, context: &Context) -> anyhow::Result<Ruleset> {
        anyhow::ensure!(!self.is_unruled(), context.words.get("cli-needs-lines"));
        self.for_measuring(context)
    }

    /// The rules to judge a photograph by. Nothing is played on a plain rectangle, so it may have any size.
    pub fn for_measuring(&self, context: &Context) -> anyhow::Result<Ruleset> {
        let words = &context.words;
        let mut rules = match &self.rules {
            Some(name) => Rulebook::new(&context.home).find(name).map_err(|error| anyhow!(error.describe(words)))?,
            None => Ruleset::for_size(self.board.unwrap_or(BoardSize::TABLE)),
        };
        rules.size = self.board.unwrap_or(rules.size);
        if let Some(Lines::Ruled(ruling)) = self.lines {
            rules.ruling = ruling;
        }
        if !self.is_unruled() {
            rules.validate().map_err(|why| anyhow!(words.impossible(why)))?;
        }
        Ok(rules)
    }
}

#[derive(clap::Args)]
pub struct ViewOptions {
    /// Where the board isn't found unaided: its four corners in the picture, roughly and in any order, as
    /// "x,y x,y x,y x,y" in pixels
    #[arg(long, value_name = "POINTS", value_parser = corners, allow_hyphen_values = true)]
    corners: Option<[Pixel; 4]>,

    /// For a wide-angle camera: the name that `sonor lens` saved its lens by, or that file
    #[arg(long, value_name = "NAME")]
    lens: Option<String>,
}

impl ViewOptions {
    pub fn board(&self, rules: &RulesOptions, context: &Context) -> anyhow::Result<Board> {
        let lens = self.lens.as_ref().map(|name| Lenses::new(&context.home).find(name)).transpose();
        let lens = lens.map_err(|error| anyhow!(error.describe(&context.words)))?;
        let (unruled, is_size_stated) = (rules.is_unruled(), rules.board.is_some());
        // What is known of the family's set says nothing of other round things.
        let known = if unruled { KnownSet::default() } else { KnownSet::load(&context.home) };
        Ok(Board { unruled, is_size_stated, known, corners: self.corners, lens, ..Board::default() })
    }
}

/// A name to save something by.
pub fn name(text: &str) -> Result<String, &'static str> {
    if text.chars().all(|c| c.is_whitespace() || c.is_control()) { Err("give a name") } else { Ok(text.to_owned()) }
}

fn corners(text: &str) -> Result<[Pixel; 4], &'static str> {
    let numbers = text.split(|c: char| c.is_whitespace() || ",;:/()[]x×".contains(c)).filter(|part| !part.is_empty());
    let numbers: Option<Vec<f64>> = numbers.map(|part| part.parse().ok().filter(|n: &f64| n.is_finite())).collect();
    match numbers.as_deref() {
        Some(numbers) if numbers.len() == 8 => Ok([0, 2, 4, 6].map(|at| Pixel::new(numbers[at], numbers[at + 1]))),
        _ => Err("give four points in pixels, such as \"120,80 900,95 940,660 85,640\""),
    }
}

#[cfg(test)]
mod tests {
    use image::RgbImage;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn corners_are_read_however_they_are_punctuated() {
        let expected = [[1.0, 2.0], [-3.0, 4.5], [5.0, 6.0], [7.0, 8.0]].map(Pixel::from);
        for text in ["1,2 -3,4.5 5,6 7,8", "1,2,-3,4.5,5,6,7,8", "(1, 2); (-3, 4.5); (5, 6); (7, 8)"] {
            assert_eq!(corners(text), Ok(expected));
        }
        for text in ["", "1,2 3,4 5,6", "1,2 3,4 5,6 7,nan"] {
            assert!(corners(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn any_four_points_are_read_back(points: [[i16; 2]; 4], within in "[,;:x×] ?| ", between in "[,;/]? +") {
            let points = points.map(|point| point.map(|tenths| f64::from(tenths) / 10.0));
            let text = points.map(|[x, y]| format!("{x}{within}{y}")).join(&between);
            prop_assert_eq!(corners(&text), Ok(points.map(Pixel::from)));
        }

        #[test]
        fn whatever_is_taken_for_corners_finds_a_board_or_is_refused(
            text in "((-?[0-9]{1,3}|[0-9]{2}|0|-?1e(9|308|999)|inf)[, ]){7,9}|.{0,20}",
        ) {
            if let Ok(given) = corners(&text) {
                prop_assert!(given.iter().all(|corner| corner.x.is_finite() && corner.y.is_finite()));
                let image = RgbImage::from_fn(96, 72, |x, y| [(x * y) as u8; 3].into());
                let spec = Board { corners: Some(given), ..Board::default() }.spec(&Ruleset::default(), &image);
                sonor_vision::measure(&image, &spec).ok();
            }
        }
    }
}
