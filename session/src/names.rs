//! What the players are called.

use sonor_core::Game;
use sonor_report::{Language, Words};

use crate::{Notice, Setup};

/// Each name on one line, without spaces around it.
pub(crate) fn tidy_names(names: &[String; 2]) -> [String; 2] {
    names.each_ref().map(|name| {
        let words = name.split(|letter: char| letter.is_control() || letter.is_whitespace());
        let one_line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        one_line.chars().take(Setup::LONGEST_NAME).collect::<String>().trim_end().to_owned()
    })
}

/// Refuses one name for both sides, since the standings couldn't tell them apart.
pub fn check_names(names: &[String; 2]) -> Result<(), Notice> {
    let [first, second] = tidy_names(names);
    if !first.is_empty() && first.to_lowercase() == second.to_lowercase() {
        Err(Notice::SameName(first))
    } else {
        Ok(())
    }
}

/// The names to show: a player who gave none is called by number.
pub(crate) fn shown_names(names: &[String; 2], game: Game, words: &Words) -> [String; 2] {
    let unnamed = if game == Game::Floor { "unnamed-team" } else { "unnamed-player" };
    [0, 1].map(|index| match names[index].as_str() {
        "" => words.with(unnamed, &[("number", (index + 1).into())]),
        name => name.to_owned(),
    })
}

/// The names that were typed, given those that were shown in any language.
pub(crate) fn typed_names(shown: &[String; 2], game: Game) -> [String; 2] {
    let unnamed = |language| shown_names(&Default::default(), game, &Words::new(language));
    let stand_ins: Vec<String> = Language::all().into_iter().flat_map(unnamed).collect();
    shown.clone().map(|name| if stand_ins.contains(&name) { String::new() } else { name })
}

/// The points stand in brackets, since a name may end in a number.
pub(crate) fn score_line([first, second]: [String; 2], [a, b]: [u32; 2]) -> String {
    format!("{first} ({a}) – {second} ({b})")
}
