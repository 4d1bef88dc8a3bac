//! Sizes and lines as people type them.

use sonor_core::{BoardSize, Ruling, Unreadable};

#[test]
fn sizes() {
    for text in
        ["30x42", "30×42", "42x30", " 30 X 42 ", "300x420mm", "30 cm x 42 cm", "30х42 см", "0,3*0,42m", "30 by 42"]
    {
        assert_eq!(text.parse(), Ok(BoardSize::TABLE), "{text}");
    }
    for text in ["29,7x42", "A3", "а3", "297x420mm"] {
        assert_eq!(text.parse(), Ok(BoardSize { width: 29.7, length: 42.0 }), "{text}");
    }
    for text in ["", "30", "30x42x5", "nanx42", "big"] {
        assert_eq!(text.parse::<BoardSize>(), Err(Unreadable::Size), "{text}");
    }
    for text in ["0x42", "-30x42", "30x1e9"] {
        assert_eq!(text.parse::<BoardSize>(), Err(Unreadable::SizeOutOfRange), "{text}");
    }
}

#[test]
fn lines() {
    for text in ["9.5/20/35", "9,5; 20; 35", "9,5, 20, 35", "9.5,20,35", "9,5 20 35", "95/200/350 mm"] {
        assert_eq!(text.parse(), Ok(Ruling::At([9.5, 20.0, 35.0])), "{text}");
    }
    assert_eq!(" Traditional".parse(), Ok(Ruling::Traditional));
    for text in ["10/20", "20/10/35", "0/1/2", "curly"] {
        assert_eq!(text.parse::<Ruling>(), Err(Unreadable::Lines), "{text}");
    }
}
