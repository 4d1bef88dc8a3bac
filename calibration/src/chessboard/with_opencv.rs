//! The part of measuring a lens that OpenCV does.

use image::{RgbImage, imageops};
use nalgebra::{Rotation3, Vector3};
use opencv::calib3d;
use opencv::core::{Mat, Point2f, Point3f, Size, TermCriteria, TermCriteria_Type, Vector};
use opencv::imgproc::corner_sub_pix;
use opencv::prelude::*;

use super::{ChessboardError, ChessboardView, Pattern};
use crate::{Lens, Pixel};

/// The longer side of the copy in which squares are sought. The search fails on large, soft corners.
const SEARCH_SIDE: u32 = 1400;
/// The half-width of the window that refines a corner, in distances to the nearest other corner.
const WINDOW: f32 = 0.3;
/// The mean miss beyond which the views are not of one flat board through one lens, in the picture's longer sides.
const WORST_MISS: f64 = 0.003;
/// The least angle between two views of the board, in degrees.
const LEAST_TURN: f64 = 15.0;

impl From<opencv::Error> for ChessboardError {
    fn from(_: opencv::Error) -> Self {
        Self::NoFit
    }
}

fn until_settled() -> opencv::Result<TermCriteria> {
    TermCriteria::new(TermCriteria_Type::COUNT as i32 + TermCriteria_Type::EPS as i32, 60, 1e-6)
}

pub fn corners(image: &RgbImage, Pattern(columns, rows): Pattern) -> Result<Option<Vec<Pixel>>, ChessboardError> {
    let grey = imageops::grayscale(image);
    let factor = image.width().max(image.height()).div_ceil(SEARCH_SIDE).max(1);
    let small = imageops::thumbnail(&grey, (grey.width() / factor).max(1), (grey.height() / factor).max(1));
    let searched = Mat::new_rows_cols_with_data(small.height() as i32, small.width() as i32, small.as_raw())?;
    let flags = calib3d::CALIB_CB_ADAPTIVE_THRESH | calib3d::CALIB_CB_NORMALIZE_IMAGE | calib3d::CALIB_CB_FAST_CHECK;
    let (pattern, mut found) = (Size::new(columns.into(), rows.into()), Vector::<Point2f>::new());
    // It fails on a picture too small to hold a chessboard.
    if !calib3d::find_chessboard_corners(&searched, pattern, &mut found, flags).unwrap_or(false) {
        return Ok(None);
    }
    let enlarged = |at: f32| (at + 0.5) * factor as f32 - 0.5;
    let rough: Vec<Point2f> = found.iter().map(|at| Point2f::new(enlarged(at.x), enlarged(at.y))).collect();
    let gaps = [1, usize::from(columns)].into_iter().flat_map(|next| rough.iter().zip(&rough[next..]));
    let nearest = gaps.map(|(a, b)| (a.x - b.x).hypot(a.y - b.y)).fold(f32::MAX, f32::min);
    let (window, mut corners) = (((WINDOW * nearest) as i32).max(2), Vector::<Point2f>::from(rough));
    let full = Mat::new_rows_cols_with_data(grey.height() as i32, grey.width() as i32, grey.as_raw())?;
    corner_sub_pix(&full, &mut corners, Size::new(window, window), Size::new(-1, -1), until_settled()?)?;
    Ok(Some(corners.iter().map(|at| Pixel::new(at.x.into(), at.y.into())).collect()))
}

pub fn lens(views: &[ChessboardView], (width, height): (u32, u32)) -> Result<(Lens, f64), ChessboardError> {
    let squares = |view: &ChessboardView| {
        let Pattern(columns, rows) = view.pattern;
        (0..rows).flat_map(|row| (0..columns).map(move |column| Point3f::new(column.into(), row.into(), 0.0))).collect()
    };
    let pixels = |view: &ChessboardView| view.corners.iter().map(|at| Point2f::new(at.x as f32, at.y as f32)).collect();
    let on_board: Vector<Vector<Point3f>> = views.iter().map(squares).collect();
    let in_picture: Vector<Vector<Point2f>> = views.iter().map(pixels).collect();
    let (mut matrix, mut bend) = (Mat::eye(3, 3, opencv::core::CV_64F)?.to_mat()?, Mat::default());
    let (mut turns, mut shifts) = (Vector::<Mat>::new(), Vector::<Mat>::new());
    // Square pixels and two terms of radial distortion, as `Lens` has.
    let flags = calib3d::CALIB_FIX_ASPECT_RATIO | calib3d::CALIB_ZERO_TANGENT_DIST | calib3d::CALIB_FIX_K3;
    let size = Size::new(width as i32, height as i32);
    let miss = calib3d::calibrate_camera(
        &on_board,
        &in_picture,
        size,
        &mut matrix,
        &mut bend,
        &mut turns,
        &mut shifts,
        flags,
        until_settled()?,
    )?;
    let normal = |turn: Mat| Ok(Rotation3::new(Vector3::from_row_slice(turn.data_typed::<f64>()?)) * Vector3::z());
    let normals: Vec<Vector3<f64>> = turns.into_iter().map(normal).collect::<opencv::Result<_>>()?;
    if normals.iter().all(|a| normals.iter().all(|b| a.dot(b).abs() > LEAST_TURN.to_radians().cos())) {
        return Err(ChessboardError::TooAlike);
    }
    let (&[focal, _, x, _, _, y, ..], &[k1, k2, ..]) = (matrix.data_typed::<f64>()?, bend.data_typed::<f64>()?) else {
        return Err(ChessboardError::NoFit);
    };
    let fits = miss < WORST_MISS * f64::from(width.max(height));
    fits.then_some((Lens { focal, centre: Pixel::new(x, y), k1, k2 }, miss)).ok_or(ChessboardError::NoFit)
}
