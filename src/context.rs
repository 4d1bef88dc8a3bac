//! What every command starts from: the application, with its notices put on the terminal.

use std::ops::{Deref, DerefMut};
use std::path::Path;

use anyhow::anyhow;
use sonor_calibration::Trouble;
use sonor_core::Ruleset;
use sonor_session::{
    Application, Board, Home, Judged, Match, MatchId, Notice, Opening, Photo, Session, Setup, describe_trouble,
};

pub struct Context(Application);

impl Context {
    pub fn load() -> Self {
        let context = Self(Application::load(Home::find()));
        context.tell();
        context
    }

    /// Prints the notices that are waiting.
    pub fn tell(&self) {
        for notice in self.records.take_notices() {
            eprintln!("sonor: {}", notice.describe(&self.words));
        }
    }

    /// Prints the notices that something left, and puts its failure into the user's language.
    pub fn told<T>(&self, result: Result<T, impl Into<Notice>>) -> anyhow::Result<T> {
        self.tell();
        result.map_err(|why| anyhow!(why.into().describe(&self.words)))
    }

    /// The match with this number, or the latest.
    pub fn past_match(&self, number: Option<MatchId>) -> anyhow::Result<Match> {
        self.told(self.records.stored_match(number))
    }

    /// A new match.
    pub fn begin(&self, setup: Setup) -> Session {
        self.records.open(self.opening(setup))
    }

    /// Goes on with the match that has this number, or with the last that people played.
    pub fn resume(&self, number: Option<MatchId>) -> anyhow::Result<Session> {
        Ok(self.records.open(Opening::resumed(self.told(self.records.unfinished(number))?)))
    }

    /// Reads the photograph in a file.
    pub fn read_photo(&self, path: &Path, rules: Ruleset, board: Board) -> anyhow::Result<Photo> {
        let image = self.told(sonor_camera::read_photo(path).map_err(Notice::Camera))?;
        if board.lens.is_some() && board.spec(&rules, &image).lens.is_none() {
            eprintln!("{}", Notice::LensUnused.describe(&self.words));
        }
        Ok(Photo::read(image.into(), rules, board))
    }

    /// Its verdict, or the failure to find a board.
    pub fn judged<'a>(&self, photo: &'a Photo) -> Result<&'a Judged, NoBoard> {
        photo.judged().map_err(|trouble| {
            let why = describe_trouble(trouble, &self.words);
            NoBoard(match trouble {
                Trouble::NoBoard | Trouble::Covered => format!("{why} {}", self.words.get("cli-give-corners")),
                _ => why,
            })
        })
    }

    /// Prints what may be wrong with a verdict.
    pub fn warn_of(&self, judged: &Judged) {
        judged
            .notes(&self.words)
            .into_iter()
            .chain(judged.warnings_in(&self.words))
            .for_each(|sentence| eprintln!("{sentence}"));
    }

    /// Writes a file that the user asked for, whole or not at all.
    pub fn write(&self, path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.told(self.home.write_output(path, contents.as_ref()))
    }

    /// The failure to make such a file, or its folder.
    pub fn cannot_write(&self, path: &Path, why: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(self.words.cannot_write(path, why))
    }
}

impl Deref for Context {
    type Target = Application;

    fn deref(&self) -> &Application {
        &self.0
    }
}

impl DerefMut for Context {
    fn deref_mut(&mut self) -> &mut Application {
        &mut self.0
    }
}

/// No board in the picture: the one failure with exit status 1.
#[derive(Debug)]
pub struct NoBoard(pub String);

impl std::fmt::Display for NoBoard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoBoard {}
