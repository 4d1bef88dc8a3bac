//! `sonor print`: the pages are rasterised, joined as a family would join them, and measured.

use std::path::Path;
use std::process::Command;

use image::{Rgb, RgbImage, imageops};
use serde_json::Value;

use crate::sonor::sonor;

const PIXELS_PER_CM: f64 = 40.0;
/// Centimetres at each edge of a sheet that a home printer leaves blank.
const UNPRINTABLE: f64 = 0.64;
const WHITE: Rgb<u8> = Rgb([255; 3]);

fn pixels(centimetres: f64) -> u32 {
    (centimetres * PIXELS_PER_CM).round() as u32
}

struct Printed {
    /// The instructions, then the board's sheets, as the printer leaves them.
    pages: Vec<RgbImage>,
    /// What is kept of each board sheet: left, top, width and height in pixels.
    trim: [u32; 4],
}

impl Printed {
    fn new(home: &Path, options: &[&str]) -> Self {
        let output = sonor(home).current_dir(home).arg("print").args(options).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let poppler = |line: &str| {
            let mut words = line.split(' ');
            let output = Command::new(words.next().unwrap()).args(words).current_dir(home).output().unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        poppler(&format!("pdftoppm -r {} -png sonor-board.pdf page", PIXELS_PER_CM * 2.54));
        // From ten pages on, their numbers have two digits.
        let open = |number: String| image::open(home.join(format!("page-{number}.png"))).ok();
        let pages = (1..).map_while(|page| open(format!("{page}")).or_else(|| open(format!("{page:02}"))));
        let pages: Vec<RgbImage> = pages.map(image::DynamicImage::into_rgb8).collect();
        let boxes = poppler("pdfinfo -box -f 2 -l 2 sonor-board.pdf");
        let trim = boxes.lines().find_map(|line| line.split_once("TrimBox:")).unwrap().1.split_whitespace();
        let trim: Vec<u32> = trim.map(|points| pixels(points.parse::<f64>().unwrap() * 2.54 / 72.0)).collect();
        let top = pages[1].height().saturating_sub(trim[3]);
        Self { trim: [trim[0], top, trim[2] - trim[0], trim[3] - trim[1]], pages }
    }

    /// The sheets trimmed and glued, `columns` across.
    fn board(&self, columns: u32) -> RgbImage {
        let ([left, top, width, height], rows) = (self.trim, (self.pages.len() as u32 - 2) / columns);
        RgbImage::from_fn(columns * width, rows * height, |x, y| {
            let page = &self.pages[(1 + y / height * columns + x / width) as usize];
            let (x, y) = (left + x % width, top + y % height);
            if is_printable(page, x, y) { page[(x, y)] } else { WHITE }
        })
    }
}

fn is_printable(page: &RgbImage, x: u32, y: u32) -> bool {
    x.min(y).min(page.width().saturating_sub(x)).min(page.height().saturating_sub(y)) >= pixels(UNPRINTABLE)
}

/// The middle and the length, in centimetres, of each unbroken run of `true`.
fn runs(marks: impl Iterator<Item = bool>) -> Vec<(f64, f64)> {
    let (marks, mut end) = (marks.collect::<Vec<_>>(), 0.0);
    let run = |run: &[bool]| {
        let length = run.len() as f64 / PIXELS_PER_CM;
        end += length;
        run[0].then_some((end - length / 2.0, length))
    };
    marks.chunk_by(|a, b| a == b).filter_map(run).collect()
}

fn is_black(pixel: Rgb<u8>) -> bool {
    pixel.0.iter().all(|&level| level < 100)
}

fn assert_near(found: &[f64], wanted: &[f64], tolerance: f64) {
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= tolerance);
    assert!(is_near && found.len() == wanted.len(), "{found:?} is not {wanted:?}");
}

/// Lays the board on a dark table, and gives y at both ends of each line as `sonor measure` finds it.
fn measured_lines(home: &Path, board: &RgbImage, options: &[&str]) -> Vec<f64> {
    let mut table = RgbImage::from_pixel(board.width() + 400, board.height() + 400, Rgb([90, 60, 40]));
    imageops::replace(&mut table, board, 170, 220);
    let photo = home.join("photo.png");
    imageops::rotate90(&imageops::thumbnail(&table, table.width() / 2, table.height() / 2)).save(&photo).unwrap();
    let output = sonor(home).arg("measure").arg(photo).arg("--json").args(options).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(found["pieces"], Value::Array(Vec::new()));
    serde_json::from_value::<Vec<[f64; 2]>>(found["board"]["lines"].clone()).unwrap().concat()
}

#[test]
fn tiled_sheets_join_into_a_true_board_that_is_recognised() {
    for (paper, ruling, lines) in [("A4", "classic", [9.0, 18.0, 38.0]), ("letter", "traditional", [22.0, 31.0, 40.0])]
    {
        let home = tempfile::tempdir().unwrap();
        let board = Printed::new(home.path(), &["--paper", paper, "--lines", ruling]).board(2);
        let from_first = |runs: Vec<(f64, f64)>| runs[1..].iter().map(|run| run.0 - runs[0].0).collect::<Vec<_>>();
        for x in [10.0, 25.0] {
            let down = runs((0..board.height()).map(|y| is_black(board[(pixels(x), y)])));
            assert_near(&from_first(down), &[&lines[..], &[42.0]].concat(), 0.05);
        }
        assert_near(&from_first(runs((0..board.width()).map(|x| is_black(board[(x, pixels(15.0))])))), &[30.0], 0.05);
        assert_near(&measured_lines(home.path(), &board, &[]), &lines.map(|y| [y; 2]).concat(), 0.08);
    }
}

#[test]
fn one_a3_sheet_is_the_whole_field() {
    let home = tempfile::tempdir().unwrap();
    let printed = Printed::new(home.path(), &["--paper", "A3"]);
    let board = printed.board(1);
    assert_eq!((printed.pages.len(), board.dimensions()), (3, (pixels(29.7), pixels(42.0))));
    let down = runs((0..board.height()).map(|y| is_black(board[(pixels(15.0), y)])));
    assert_near(&down.iter().map(|run| run.0).collect::<Vec<_>>(), &[9.0, 18.0, 38.0], 0.05);
    assert_near(&measured_lines(home.path(), &board, &["--board", "A3"]), &[9.0, 9.0, 18.0, 18.0, 38.0, 38.0], 0.08);
}

#[test]
fn the_first_page_has_a_true_ruler_and_the_eight_pieces() {
    let home = tempfile::tempdir().unwrap();
    let page = &Printed::new(home.path(), &[]).pages[0];
    let rows = |is_ink: fn(Rgb<u8>) -> bool| page.rows().map(move |row| runs(row.map(|&pixel| is_ink(pixel))));
    let longest = rows(is_black).flatten().map(|run| run.1).fold(0.0, f64::max);
    assert_near(&[longest], &[10.0], 0.05);

    let widest = |is_ink| {
        let widths = rows(is_ink).map(|runs| runs.into_iter().map(|run| run.1).collect::<Vec<_>>());
        widths.max_by(|a, b| a.iter().sum::<f64>().total_cmp(&b.iter().sum())).unwrap()
    };
    assert_near(&widest(|Rgb([red, _, blue])| red < 140 && blue > 150 && blue - 60 > red), &[2.0; 6], 0.05);
    assert_near(&widest(|Rgb([red, _, blue])| red > 200 && blue < 140), &[4.0; 2], 0.05);
}

#[test]
fn nothing_falls_in_the_printers_margin_even_with_the_most_pieces() {
    let home = tempfile::tempdir().unwrap();
    let rules = sonor_core::Ruleset {
        size: sonor_core::BoardSize { width: 40.0, length: 56.0 },
        fugitives: 9,
        pursuers: 3,
        large: sonor_core::Side::Fugitive,
        ..Default::default()
    };
    std::fs::write(home.path().join("many.toml"), sonor_report::write_rules(&rules)).unwrap();
    for page in Printed::new(home.path(), &["--paper", "Letter", "--rules", "many.toml"]).pages {
        assert!(page.enumerate_pixels().all(|(x, y, &pixel)| pixel == WHITE || is_printable(&page, x, y)));
    }
}

#[test]
fn the_floor_game_is_refused_with_advice() {
    let home = tempfile::tempdir().unwrap();
    let output = sonor(home.path()).current_dir(home.path()).args(["print", "--board", "450x630"]).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("tape"));
    assert!(!home.path().join("sonor-board.pdf").exists());
}
