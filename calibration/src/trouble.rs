use serde::{Deserialize, Serialize};

/// Why the board can't be measured, or could be measured better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Trouble {
    /// Nothing in the picture looks like a board.
    #[error("No board is in the picture. Point the camera at it, with all four edges in view.")]
    NoBoard,
    /// There is a rectangle of the right shape, without the ruling.
    #[error(
        "The board is in view, but lines I, II and III aren't where expected. Draw them darker, or say where they are."
    )]
    NoLines,
    /// A corner or a whole edge lies outside the picture.
    #[error("Part of the board is out of the picture. Move the camera back until all four corners show.")]
    PartlyOut,
    /// A part of the board shows, and the rest is behind something or looks like the table.
    #[error(
        "An edge of the board can't be seen. Take hands and things off it, or lay it on a table of another colour."
    )]
    Covered,
    /// The board takes too few pixels.
    #[error("The board is too small in the picture. Move the camera closer.")]
    TooSmall,
    /// There is too little light.
    #[error("The picture is too dark. Switch on a lamp, and check that nothing covers the lens.")]
    TooDark,
    /// A reflection whites out part of the board.
    #[error("Glare hides part of the board. Move the lamp or the camera a little to one side.")]
    Glare,
    /// Edges are blurred.
    #[error("The picture is out of focus. Wipe the lens, hold the camera still, or move it a little farther away.")]
    OutOfFocus,
    /// The camera looks along the board more than down on it.
    #[error("The camera sees the board from too low. Raise it, so that it looks down more.")]
    TooSteep,
    /// No view of a rectangle of the given size looks like this one.
    #[error("The board's shape doesn't fit the size given. Measure its width and length, and give those.")]
    WrongShape,
    /// The corners that the user gave enclose no board.
    #[error("The four corners given don't outline a board. Put one on each corner of the field.")]
    BadCorners,
}

impl Trouble {
    /// Every cause.
    pub const ALL: [Self; 11] = [
        Self::NoBoard,
        Self::NoLines,
        Self::PartlyOut,
        Self::Covered,
        Self::TooSmall,
        Self::TooDark,
        Self::Glare,
        Self::OutOfFocus,
        Self::TooSteep,
        Self::WrongShape,
        Self::BadCorners,
    ];

    /// A name that never changes, for translations and JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoBoard => "no-board",
            Self::NoLines => "no-lines",
            Self::PartlyOut => "partly-out",
            Self::Covered => "covered",
            Self::TooSmall => "too-small",
            Self::TooDark => "too-dark",
            Self::Glare => "glare",
            Self::OutOfFocus => "out-of-focus",
            Self::TooSteep => "too-steep",
            Self::WrongShape => "wrong-shape",
            Self::BadCorners => "bad-corners",
        }
    }
}
