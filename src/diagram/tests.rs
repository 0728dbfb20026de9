use super::*;
use crate::game::Random;

/// Worked out digit by digit: 220 empty cells, a run of four I, and sixteen empty cells.
const FLAT_I: &str = "v115@bhzhPeAgH";

fn random_board(random: &mut Random) -> Board {
    let mut board = Board::default();
    for _ in 0..random.below(300) {
        board.set(random.below(WIDTH), random.below(23), COLOURS[random.below(COLOURS.len())].1);
    }
    board
}

#[test]
fn a_known_code_reads_and_writes() {
    let board = parse(FLAT_I).unwrap();
    assert_eq!(board.to_text(), ["IIII......"]);
    assert_eq!(encode(&board), FLAT_I);
    assert_eq!(parse("v115@vhAAgH"), Ok(Board::default()));
}

#[test]
fn a_code_reads_the_same_however_it_was_pasted() {
    for text in [
        "  v115@bhzh?PeAgH\r\n",
        "\u{FEFF}v115@bhz\r\n hPe\u{200B}AgH",
        "m115@bhzhPeAgH",
        "D115@bhzhPeAgHvhAAgH",
        "https://viewer.example/?v115@bhzhPeAgH#english.js",
        "<https://viewer.example/fumen/#?d=v115%40bhzh%3FPeAgH&mode=list>",
        "try \"v115@bhzhPeAgH\", it is 100% good",
    ] {
        assert_eq!(parse(text), parse(FLAT_I), "{text}");
    }
}

#[test]
fn any_board_survives_a_round_trip_even_in_a_link() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let board = random_board(&mut random);
        let code = encode(&board);
        assert_eq!(parse(&code), Ok(board));
        assert_eq!(parse(&code.replace('+', "%2b").replace('/', "%2F")), Ok(board));
    }
}

#[test]
fn a_bad_diagram_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "not a fumen"),
        ("https://viewer.example/abc", "not a fumen"),
        ("v110@7eEfYk", "old format"),
        ("v115@", "cut short"),
        ("v115@bhzhPe", "cut short"),
        ("v115@bh*hPeAgH", "stray character"),
        ("v115@AAAAAAAA", "damaged"),
        ("v115@bhbhAAgH", "damaged"),
        (&FLAT_I.repeat(100_000), "over 1 MiB"),
    ] {
        assert!(parse(text).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_mutated_code_is_refused_or_else_is_a_board_that_can_be_shared() {
    let mut random = Random::new(2);
    let mut accepted = 0;
    for _ in 0..5000 {
        let mut bytes = (encode(&random_board(&mut random)) + "vhCRQJ//7AAA").into_bytes();
        for _ in 0..=random.below(3) {
            let index = random.below(bytes.len());
            bytes[index] = if random.below(8) == 0 { random.next_u64() as u8 } else { DIGITS[random.below(64)] };
        }
        if let Ok(board) = parse(&String::from_utf8_lossy(&bytes)) {
            accepted += 1;
            assert_eq!(parse(&encode(&board)), Ok(board));
        }
    }
    assert!((50..4950).contains(&accepted), "{accepted} accepted");
}
