use sonor_core::{BoardSize, Preset, Reaching, Ruleset, Ruling, Side};
use sonor_report::{RulesFileError, read_rules, write_rules};

use crate::words;

const VERSION_1: &str = include_str!("../fixtures/rules-v1.toml");

fn unusual() -> Ruleset {
    Ruleset {
        ruling: Ruling::At([10.0, 20.5, 35.0]),
        reaching: Reaching::WhollyPast,
        large: Side::Fugitive,
        fugitives: 4,
        pursuers: 2,
        valued: true,
        step_tolerance: 0.35,
        contact_tolerance: 0.05,
        ..Ruleset::for_size(BoardSize { width: 29.7, length: 42.0 })
    }
}

#[test]
fn what_is_written_is_read_back() {
    for rules in [Ruleset::default(), Ruleset::floor().with_preset(Preset::Strict), unusual()] {
        assert_eq!(read_rules(write_rules(&rules).as_bytes()), Ok(rules));
    }
}

#[test]
fn the_first_version_is_read_however_it_was_saved_or_retyped() {
    let utf16: Vec<u8> = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        VERSION_1.to_owned(),
        format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")),
        VERSION_1.to_uppercase(),
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace("= true", "= так") + "fugitives = 4\n",
        VERSION_1.replace('"', "").replace('.', ","),
        VERSION_1.replace("= \"", "= “").replace('"', "”"),
        VERSION_1.replace(" = ", ": ").replace('_', " "),
        VERSION_1.replace("\"10/20.5/35\"", "[10, 20.5, 35]").replace("\"29.7x42\"", "\"A3\""),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(read_rules(&bytes), Ok(unusual()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn what_is_left_out_keeps_its_default() {
    let small_children = Ruleset::floor().with_preset(Preset::SmallChildren);
    assert_eq!(read_rules(b"game = 'floor'\npreset = 'small children'"), Ok(small_children));
    assert_eq!(read_rules(b"board = '450x630'"), Ok(Ruleset::floor()));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no rules in it"),
        ("version = 2\nwalls = 3", "newer Sonor"),
        ("valued = true\nwhat now", "Line 2 can't be read"),
        ("fugitives = 3\nfugitives = 4", "fugitives is set twice"),
        ("fugitves = 3", "no rule called fugitves"),
        ("step_tolerance = 2", "Write it like one of these: 2 mm"),
        ("fugitives = 3 cm", "fugitives can't be"),
        ("game = \"\u{1b}]0;T\u{7}\"", r#"game can't be "\u{1b}]0;T\u{7}""#),
        (&format!("game = {}", "x".repeat(9000)), "xxx…\". Write"),
        ("fugitives = 300", "1 to 9 fugitives"),
        ("lines = '9/18/50'", "must lie on the field"),
        (&"#".repeat(RulesFileError::MOST_BYTES + 1), "over 64 KB"),
    ] {
        let said = words("en").rules_file_error(&read_rules(text.as_bytes()).unwrap_err());
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn every_difference_from_the_printed_rules_is_put_into_words() {
    assert_eq!([Ruleset::default(), Ruleset::floor()].map(|rules| words("en").house_rules(&rules)), [None, None]);
    assert_eq!(
        words("en").house_rules(&unusual()).unwrap(),
        "House rules: a field of 29.7 × 42 cm; lines at 10 / 20.5 / 35 cm; a line must be crossed fully; \
         the fugitives are the large pieces; fugitives: 4; pursuers: 2; fugitives are worth 1, 2, 3 and so on; \
         a step may be off by 3.5 mm; a gap of 0.5 mm counts as touching."
    );
    let strict = words("uk").house_rules(&Ruleset::floor().with_preset(Preset::Strict)).unwrap();
    assert_eq!(strict, "Домашні правила: допустима похибка кроку 4 см; проміжок до 2 см вважається дотиком.");
}
