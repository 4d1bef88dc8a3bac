/// Why the board can't be measured, or could be measured better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Trouble {
    /// Nothing in the picture looks like a board.
    #[error("No board is in the picture. Point the camera at it, with all four edges in view.")]
    NoBoard,
    /// There is a rectangle without three lines across it.
    #[error("The board is in view, but not its three lines. Draw them darker, or mark the board by hand.")]
    NoLines,
    /// Line 1, 2 or 3 isn't where the user said.
    #[error("Line {0} isn't drawn where it was said to be.")]
    LineElsewhere(u8),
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
    /// The corners that the user gave enclose no board.
    #[error("The four corners given don't outline a board. Put one on each corner of the field.")]
    BadCorners,
}

impl Trouble {
    /// Every cause.
    pub const ALL: [Self; 11] = [
        Self::NoBoard,
        Self::NoLines,
        Self::LineElsewhere(1),
        Self::PartlyOut,
        Self::Covered,
        Self::TooSmall,
        Self::TooDark,
        Self::Glare,
        Self::OutOfFocus,
        Self::TooSteep,
        Self::BadCorners,
    ];

    /// A name that never changes, for translations and JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoBoard => "no-board",
            Self::NoLines => "no-lines",
            Self::LineElsewhere(_) => "line-elsewhere",
            Self::PartlyOut => "partly-out",
            Self::Covered => "covered",
            Self::TooSmall => "too-small",
            Self::TooDark => "too-dark",
            Self::Glare => "glare",
            Self::OutOfFocus => "out-of-focus",
            Self::TooSteep => "too-steep",
            Self::BadCorners => "bad-corners",
        }
    }
}
