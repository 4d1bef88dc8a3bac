//! Finding the board from cold. The stages read from top to bottom.

use image::RgbImage;
use sonor_core::{BoardSize, Point};

use crate::choose::lay_out;
use crate::fit::{Fit, fit};
use crate::frame::Frame;
use crate::homography::Homography;
use crate::layout::Layout;
use crate::marked::as_marked;
use crate::picture::content;
use crate::search::{SMALLEST_PICTURE, search_within};
use crate::{BoardSpec, Calibration, Camera, Marked, Pixel, Round, Trouble};

/// Something about a board that was found which the players should look at.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Doubt {
    /// Line 1, 2 or 3 is faint, or another could be meant.
    Line(u8),
    /// The edge with this middle wasn't seen.
    Edge(Point),
    /// A whole edge is out of the picture.
    CutOff,
    /// There is another board, with its middle here.
    SecondBoard(Pixel),
    /// The field's proportions aren't those stated, so those of the picture are used.
    OtherShape,
    /// The picture has been made wider or narrower.
    Stretched,
}

/// A board, with what it was worked out from.
#[derive(Clone, Debug)]
pub struct Found {
    fit: Fit,
    pub(crate) layout: Layout,
    spec: BoardSpec,
    frame: Frame,
    second: Option<Pixel>,
}

impl Found {
    /// The board, and the camera that saw it.
    pub fn calibration(&self) -> &Calibration {
        &self.fit.calibration
    }

    /// Fits the camera again, now that some things on the board are known to be round.
    pub fn refine(&mut self, rounds: &[Round]) {
        if let Some(fit) = fit(&self.layout, &self.spec, self.frame, rounds) {
            self.fit = fit;
        }
    }

    /// The camera that would see it so if it were known to have this size.
    pub fn camera_for(&self, size: BoardSize) -> Option<Camera> {
        let spec = BoardSpec { size, is_size_assumed: false, ..self.spec.clone() };
        fit(&self.layout, &spec, self.frame, &[]).map(|fit| fit.calibration.camera)
    }

    /// What isn't sure about it.
    pub fn doubts(&self) -> Vec<Doubt> {
        let corners = self.calibration().size.corners();
        let edges = self.layout.unseen().filter(|_| self.spec.marked.is_none()).map(|side| {
            let middle = (corners[side] + corners[(side + 1) % 4]) * 0.5;
            if self.layout.cut_off == Some(side) { Doubt::CutOff } else { Doubt::Edge(middle) }
        });
        let others = [
            self.layout.doubtful.map(|line| Doubt::Line(line as u8 + 1)),
            self.second.map(Doubt::SecondBoard),
            self.fit.is_stretched.then_some(Doubt::Stretched),
            (self.fit.has_other_width && !self.spec.is_size_assumed && !self.fit.is_stretched)
                .then_some(Doubt::OtherShape),
        ];
        edges.chain(others.into_iter().flatten()).collect()
    }
}

/// Finds the field, its lines and the camera in a picture, or says what stands in the way.
pub fn find_board(image: &RgbImage, spec: &BoardSpec) -> Result<Found, Trouble> {
    if image.width().min(image.height()) < SMALLEST_PICTURE {
        return Err(Trouble::TooSmall);
    }
    let photograph = content(image);
    let frame = Frame::new(photograph);
    let usual = frame.lens;
    let (layout, second) = match &spec.marked {
        None => search_within(image, spec, &usual, photograph)?,
        Some(Marked::Corners(corners)) => {
            (lay_out(image, spec, &usual, Homography::around(*corners).ok_or(Trouble::BadCorners)?)?, None)
        }
        Some(Marked::Whole { corners, lines }) => (as_marked(image, &usual, *corners, lines)?, None),
    };
    let fit = fit(&layout, spec, frame, &[]).ok_or(if spec.marked.is_some() {
        Trouble::BadCorners
    } else {
        Trouble::NoBoard
    })?;
    Ok(Found { fit, layout, spec: spec.clone(), frame, second })
}
