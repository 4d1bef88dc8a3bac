use std::path::Path;

use opencv::core::{self, Mat, Point2f, Size, Vec3b, Vec3f, Vector};
use opencv::imgproc;
use sonor_calibration::Pixel;
use sonor_camera::{Feed, Frame, Origin};
use sonor_core::BoardSize;

/// Pixels to a centimetre in the flattened picture.
const SCALE: f64 = 20.0;
/// The least and greatest radius in those pixels, and the votes needed: for fugitives, then for the pursuer.
const CIRCLES: [(i32, i32, f64); 2] = [(17, 24, 15.0), (34, 48, 20.0)];

/// The usual way to find game pieces, as a yardstick: flatten every frame and look for circles, on one thread.
///
/// Gives the numbers of frames and of circles.
pub fn hough_circles(video: &Path, corners: [Pixel; 4], size: BoardSize) -> anyhow::Result<(usize, usize)> {
    core::set_num_threads(1)?;
    let mut source = Origin::File(video.into()).open()?;
    let seen: Vector<Point2f> = corners.iter().map(|at| Point2f::new(at.x as f32, at.y as f32)).collect();
    let square: Vector<Point2f> =
        size.corners().iter().map(|at| Point2f::new((at.x * SCALE) as f32, (at.y * SCALE) as f32)).collect();
    let flat_from_picture = imgproc::get_perspective_transform_def(&seen, &square)?;
    let flat_size = Size::new((size.width * SCALE) as i32, (size.length * SCALE) as i32);

    let [mut grey, mut flat, mut smooth] = [(); 3].map(|()| Mat::default());
    let (mut frames, mut found) = (0, 0);
    while let Feed::Frame(Frame { image, .. }) = source.poll()? {
        let frame = Mat::new_rows_cols_with_bytes::<Vec3b>(image.height() as i32, image.width() as i32, &image)?;
        imgproc::cvt_color_def(&frame, &mut grey, imgproc::COLOR_RGB2GRAY)?;
        imgproc::warp_perspective_def(&grey, &mut flat, &flat_from_picture, flat_size)?;
        imgproc::gaussian_blur_def(&flat, &mut smooth, Size::default(), 1.5)?;
        for (least, most, votes) in CIRCLES {
            let (mut circles, apart) = (Vector::<Vec3f>::new(), 1.7 * f64::from(least + most) / 2.0);
            imgproc::hough_circles(
                &smooth,
                &mut circles,
                imgproc::HOUGH_GRADIENT,
                1.0,
                apart,
                70.0,
                votes,
                least,
                most,
            )?;
            found += circles.len();
        }
        frames += 1;
        source.recycle(image);
    }
    Ok((frames, found))
}
