//! Why something was refused, and what to do.

use std::fmt::Display;
use std::path::Path;

use sonor_core::{BoardSize, Impossible, Refusal, Ruleset, Unreadable};

use super::Words;
use crate::RulesFileError;

impl Words {
    /// Why a decision can't be applied.
    pub fn refusal(&self, refusal: Refusal) -> String {
        self.get(match refusal {
            Refusal::NotPlaying => "refusal-not-playing",
            Refusal::UnderWay => "refusal-under-way",
            Refusal::NothingToUndo => "refusal-nothing-to-undo",
            Refusal::NoSuchRuling => "refusal-no-such-ruling",
            Refusal::NoSuchPiece => "refusal-no-such-piece",
            Refusal::DoesNotApply => "refusal-does-not-apply",
            Refusal::OffBoard => "refusal-off-board",
            Refusal::Occupied => "refusal-occupied",
            Refusal::PieceCount => "refusal-piece-count",
            Refusal::NoHints => "refusal-no-hints",
            Refusal::Values => "refusal-values",
        })
    }

    /// Why a game can't be played by some rules.
    pub fn impossible(&self, impossible: Impossible) -> String {
        let with_length = |key, length| self.with(key, &[("length", self.length(length).into())]);
        match impossible {
            Impossible::Size => self.unreadable(Unreadable::SizeOutOfRange),
            Impossible::GameAndSize => self.get("impossible-game-and-size"),
            Impossible::LineOrder => self.get("impossible-line-order"),
            Impossible::FirstLine(length) => with_length("impossible-first-line", length),
            Impossible::LastLine(length) => with_length("impossible-last-line", length),
            Impossible::Fugitives => self.with("impossible-fugitives", &[("most", Ruleset::MAX_FUGITIVES.into())]),
            Impossible::Pursuers => self.with("impossible-pursuers", &[("most", Ruleset::MAX_PURSUERS.into())]),
            Impossible::Crowded => self.get("impossible-crowded"),
            Impossible::StepTolerance(length) => with_length("impossible-step-tolerance", length),
            Impossible::ContactTolerance(length) => with_length("impossible-contact-tolerance", length),
        }
    }

    /// Why a typed size or ruling can't be read.
    pub fn unreadable(&self, unreadable: Unreadable) -> String {
        match unreadable {
            Unreadable::Size => self.get("unreadable-size"),
            Unreadable::Lines => self.get("unreadable-lines"),
            Unreadable::SizeOutOfRange => self.with(
                "unreadable-size-range",
                &[("shortest", BoardSize::SHORTEST.into()), ("longest", BoardSize::LONGEST.into())],
            ),
        }
    }

    /// Why a file that the user asked for isn't there.
    pub fn cannot_write(&self, path: &Path, why: impl Display) -> String {
        self.with("cannot-write", &[("path", path.display().to_string().into()), ("detail", why.to_string().into())])
    }

    /// Why a file of house rules can't be used.
    pub fn rules_file_error(&self, error: &RulesFileError) -> String {
        match error {
            RulesFileError::TooLarge => {
                self.with("rules-file-too-large", &[("most", (RulesFileError::MOST_BYTES / 1024).into())])
            }
            RulesFileError::Empty => self.get("rules-file-empty"),
            RulesFileError::Newer => self.get("rules-file-newer"),
            RulesFileError::Line(line) => self.with("rules-file-line", &[("line", (*line).into())]),
            RulesFileError::Twice(key) => self.with("rules-file-twice", &[("key", key.into())]),
            RulesFileError::UnknownKey(key) => {
                self.with("rules-file-unknown", &[("key", key.into()), ("keys", crate::rules_file::keys().into())])
            }
            RulesFileError::Value { key, value, example } => self.with(
                "rules-file-value",
                &[("key", key.into()), ("value", value.into()), ("example", (*example).into())],
            ),
            RulesFileError::Impossible(impossible) => self.impossible(*impossible),
        }
    }
}
