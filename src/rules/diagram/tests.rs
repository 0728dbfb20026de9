use super::{format::*, *};
use crate::rules::{Random, well::Rotation};

/// Worked out digit by digit: 220 empty cells, a run of four I, and sixteen empty cells.
const FLAT_I: &str = "v115@bhzhPeAgH";

fn board(rows: &[&str]) -> Board {
    Board::from_text(rows).unwrap()
}

fn pieces(letters: &str) -> Vec<Piece> {
    letters.chars().filter_map(Piece::from_letter).collect()
}

fn dropping(letter: char, comment: &str) -> Page {
    let piece = Piece::from_letter(letter).map(|piece| Board::default().dropped(GUIDELINE.spawn(piece)));
    Page { piece, comment: comment.into(), ..Page::default() }
}

fn random_pages(random: &mut Random) -> Vec<Page> {
    const COMMENTS: [&str; 6] = ["", "50% %u0041", "#Q=[](T)IOSZJL;done", "#Q= [S] (Z) T", "テト譜 é 🎮", "a\nb"];
    let mut pages: Vec<Page> = Vec::new();
    for _ in 0..=random.below(8) {
        let mut page = pages.last().map_or_else(Page::default, Page::next);
        for _ in 0..random.below(3) * random.below(60) {
            page.board.set(random.below(WIDTH), random.below(ROWS), COLOURS[random.below(COLOURS.len())]);
        }
        if random.below(4) == 0 {
            page.garbage[random.below(WIDTH)] = COLOURS[random.below(COLOURS.len())];
            page.comment = COMMENTS[random.below(COMMENTS.len())].into();
        }
        let (piece, rotation) = (Piece::ALL[random.below(7)], Rotation::ALL[random.below(4)]);
        let placement = Placement { piece, rotation, x: random.below(12) as i8 - 2, y: random.below(25) as i8 - 2 };
        page.piece = Some(placement).filter(|&placement| is_inside(placement, ROWS));
        (page.lock, page.rise, page.mirror) = (random.below(4) > 0, random.below(4) == 0, random.below(4) == 0);
        pages.push(page);
    }
    pages
}

#[test]
fn a_known_code_reads_and_writes() {
    assert_eq!(read(FLAT_I), Ok(vec![Page::of(board(&["IIII......"]))]));
    assert_eq!(encode(&board(&["IIII......"])), FLAT_I);
    assert_eq!(encode(&Board::default()), "v115@vhAAgH");
}

#[test]
fn version_110_has_a_lower_field_and_loses_its_own_top_row() {
    // 200 empty cells of 220, four I, sixteen empty cells, and no piece.
    assert_eq!(read("v110@ne/evbA4G"), read(FLAT_I));
    // One grey cell at the top left, a rise, and a page that inherits the result.
    let pages = read("v110@A36eAmI7eAAAA").unwrap();
    assert_eq!((pages[0].board.height(), pages[0].rise, pages[1].board.height()), (21, true, 0));
}

#[test]
fn each_shape_is_stored_by_its_own_cell() {
    use {Piece::*, Rotation::*};
    for (piece, rotation, cells) in [
        (O, North, [(4, 4), (5, 4), (4, 5), (5, 5)]),
        (I, South, [(3, 5), (4, 5), (5, 5), (6, 5)]),
        (I, West, [(4, 3), (4, 4), (4, 5), (4, 6)]),
        (S, North, [(3, 4), (4, 4), (4, 5), (5, 5)]),
        (S, East, [(4, 4), (3, 5), (4, 5), (3, 6)]),
        (Z, South, [(4, 4), (5, 4), (3, 5), (4, 5)]),
        (Z, West, [(4, 4), (4, 5), (5, 5), (5, 6)]),
        (J, East, [(4, 4), (4, 5), (4, 6), (5, 6)]),
    ] {
        // Cell 174 is column 4 of row 5.
        let state = STATES.iter().position(|&state| state == rotation).unwrap();
        let number = colour(Cell::Block(piece)) + 8 * state + 32 * 174;
        let digits: String = (0..3).map(|place| char::from(DIGITS[(number >> (6 * place)) % 64])).collect();
        assert_eq!(read(&format!("v115@vhA{digits}")).unwrap()[0].piece.unwrap().sorted_cells(), cells, "{piece:?}");
    }
}

#[test]
fn a_page_locks_clears_rises_and_mirrors_in_that_order_or_does_none_of_it() {
    let garbage = board(&["XX.......S"]).rows()[0];
    let page = Page { board: board(&["J.........", "XXX....XXX"]), garbage, ..dropping('I', "kept") };
    let flagged = Page { rise: true, mirror: true, ..page.clone() };
    assert_eq!(page.next(), Page { board: board(&["J........."]), piece: None, ..page.clone() });
    assert_eq!(flagged.next(), Page { board: board(&[".........J", "S.......XX"]), ..dropping('-', "kept") });
    assert_eq!(Page { lock: false, ..flagged }.next(), Page { piece: None, ..page });
}

#[test]
fn a_quiz_advances_as_its_pieces_are_played() {
    for (before, played, after) in [
        ("#Q=[S](T)IO", 'T', "#Q=[S](I)O"),
        ("#Q=[S](T)IO", 'S', "#Q=[T](I)O"),
        ("#Q=[S](T)IO", 'I', "#Q=[S](T)IO"),
        ("#Q=[](T)IO", 'I', "#Q=[T](O)"),
        ("#Q= [] (T) I O", '-', "#Q=[](T)IO"),
        ("#Q=[S](T);then", 'T', "#Q=[](S);then"),
        ("#Q=[](T);#Q=[O](L);end", 'T', "#Q=[O](L);end"),
        ("#Q=[](T)", 'T', ""),
        ("#Q=[S]()TI", '-', "#Q=[](S)TI"),
        ("#Q=[S]()TI", 'T', "#Q=[S](I)"),
        ("#Q=[]()TI", 'I', "#Q=[](T)I"),
        ("#Q=[](T);#Q=[]()OL", 'T', "#Q=[](O)L"),
        ("#Q=[ST](T) is no quiz", 'T', "#Q=[ST](T) is no quiz"),
    ] {
        assert_eq!(&*dropping(played, before).next().comment, after, "{before} after {played}");
    }
    assert_eq!(dropping('T', "#Q=[S](T)IO;x").quiz(), Some(Quiz { hold: Some(Piece::S), queue: pieces("TIO") }));
    assert_eq!(dropping('T', "#Q=[]()").quiz(), None);
}

#[test]
fn a_comment_is_written_out_where_other_readers_would_inherit_another() {
    let comments_written = |comment| {
        let first = dropping('T', comment);
        usize::from(write(&[first.clone(), first.next()]).len() > write(&[first]).len() + 3) + 1
    };
    assert_eq!(["#Q=[](O)TI;end", "#Q=[](O)T;end", "#Q=[O]()T"].map(comments_written), [1, 2, 2]);
}

#[test]
fn play_starts_with_the_quiz_or_the_pieces_of_the_first_page_that_shows_something() {
    let pages =
        [dropping('-', "A title"), dropping('L', ""), Page { lock: false, ..dropping('S', "") }, dropping('O', "")];
    assert_eq!(opening_page(&pages), 1);
    assert_eq!(start(&pages, 1), Ok(Start { queue: pieces("LO"), ..Start::default() }));
    let quiz = start(&[dropping('L', "#Q=[I](Z)LT")], 0).unwrap();
    assert_eq!((quiz.hold, quiz.queue), (Some(Piece::I), pieces("ZLT")));
}

#[test]
fn a_field_that_covers_the_spawn_is_read_but_not_played() {
    let pages = |row| read(&write(&[Page::default(), Page::of(board(&[row; 22]))])).unwrap();
    assert_eq!(start(&pages("XXXXXX...."), 1), Err(DiagramError::CoversSpawn { page: 2 }));
    assert_eq!(start(&pages("XXX....XXX"), 1).unwrap().board.height(), 22);
}

#[test]
fn a_code_reads_the_same_however_it_was_pasted() {
    for text in [
        "  v115@bhzh?PeAgH\r\n",
        "\u{FEFF}v115@bhz\r\n hPe\u{200B}AgH",
        "m115@bhzhPeAgH",
        "D115@bhzhPeAgH",
        "https://viewer.example/?v115@bhzhPeAgH#english.js",
        "<https://viewer.example/fumen/#?d=v115%40bhzh%3FPeAgH&mode=list>",
        "try \"v115@bhzhPeAgH\", it is 100% good",
        "<ann115@mail.example> v115@bhzhPeAgH?",
        "> see v115@bhzh\n> PeAgH\n\nThanks",
        "v11\n5@bhzhPeAgH",
        "これv115@bhzhPeAgHです",
    ] {
        assert_eq!(read(text), read(FLAT_I), "{text}");
    }
}

const AROUND: [(&str, &str); 14] = [
    ("", "."),
    ("look: ", " and then the T goes in"),
    ("", " I think"),
    ("", " ok"),
    ("", "\nsee you"),
    ("", "\r\nThanks!"),
    ("**", "**"),
    ("[b]", "[/b]"),
    ("[this](https://viewer.example/?", ") is 84% PC"),
    ("solver --tetfu ", " --patterns *p7"),
    ("", " xD, as on YouTube"),
    ("", "\nv115@vhAAgH"),
    ("", " or v110@ne/evbA4G"),
    ("<a href=\"https://viewer.example/?", "\">this</a>"),
];

fn wrapped(code: &str, width: usize, gap: &str) -> String {
    code.as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join(gap)
}

#[test]
fn text_around_a_code_adds_no_page_and_wrapping_loses_none() {
    let mut random = Random::new(3);
    for pages in (0..60).map(|_| random_pages(&mut random)) {
        let code = write(&pages);
        for (before, after) in AROUND {
            for code in [code.clone(), wrapped(&code, 72, "\r\n")] {
                let text = format!("{before}{code}{after}");
                assert_eq!(read(&text).as_ref(), Ok(&pages), "{text}");
            }
        }
        for width in 1..40 {
            assert_eq!(read(&wrapped(&code, width, "\n")).as_ref(), Ok(&pages), "{code} at {width}");
        }
    }
}

#[test]
fn words_never_make_up_for_what_is_cut_off_a_code() {
    let code = write(&[Page { board: board(&["XXX....ZZS"]), ..dropping('I', "a note") }]);
    for cut in "v115@".len()..code.len() {
        for (before, after) in AROUND {
            let text = format!("{before}{}{after}", &code[..cut]);
            assert!(read(&text).is_err(), "{text}");
        }
    }
    assert!(parse("v115@bhzhPe the rest is lost").is_err());
}

#[test]
fn a_cut_or_a_stray_sign_is_noticed_also_just_after_a_whole_page() {
    for text in ["v115@bhzhPeAgH\nvhAA", "v115@bhzhPeAgH\nRhzhZeA and so on", "v115@bhzhPeAgH*vhAAAA"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_last_run_from_the_garbage_row_may_be_one_cell_too_long() {
    // 220 empty cells, four I and six empty cells, and then a run of ten, eleven or twelve.
    assert_eq!([read("v115@bhzhFeJeAgH"), read("v115@bhzhFeKeAgH")], [read(FLAT_I), read(FLAT_I)]);
    for text in ["v115@bhzhFeLeAgH", "v115@bhzhEeLeAgH"] {
        assert!(read(text).unwrap_err().to_string().contains("past the end"), "{text}");
    }
}

#[test]
fn the_first_field_alone_is_had_from_a_code_whose_rest_is_damaged() {
    for text in ["v115@bhzhPeAgHvh", "v115@bhzhPeAgWEA"] {
        assert!(read(text).is_err());
        assert_eq!(parse(text), Ok(board(&["IIII......"])), "{text}");
    }
    assert_eq!(parse("v115@bhzhPe"), read("v115@bhzhPe").map(|pages| pages[0].board));
}

#[test]
fn any_pages_survive_a_round_trip_even_in_a_link() {
    let mut random = Random::new(1);
    let unchanged = vec![dropping('-', "more pages than one digit counts"); 200];
    for pages in (0..300).map(|_| random_pages(&mut random)).chain([unchanged]) {
        let code = write(&pages);
        assert_eq!(read(&code).as_ref(), Ok(&pages));
        assert_eq!(read(&code.replace('+', "%2b").replace('/', "%2F")), Ok(pages));
    }
}

#[test]
fn what_a_code_cannot_hold_is_left_out_and_spoils_nothing_else() {
    let tower = |rows| board(&vec!["X........."; rows]);
    let high = Page { piece: Some(GUIDELINE.spawn(Piece::O).moved(0, 2)), ..Page::of(tower(30)) };
    assert!(high.is_too_high() && !Page::of(tower(ROWS)).is_too_high());
    let pages = read(&write(&[high, dropping('T', &"🎮".repeat(1000))])).unwrap();
    assert_eq!(pages, [Page::of(tower(ROWS)), dropping('T', &"🎮".repeat(4095 / 12))]);
}

#[test]
fn a_bad_diagram_is_refused_with_its_page_and_cause() {
    let unchanged_pages = format!("vh/{}", "AAA".repeat(64));
    for (text, cause) in [
        ("", "not a fumen"),
        ("https://viewer.example/abc", "not a fumen"),
        ("v105@7eEfYk", "version 105"),
        ("v115@", "no pages"),
        ("v115@bhzhPe", "page 1 of the diagram is cut short"),
        ("v115@vhCAgHAAA", "page 3 of the diagram is cut short"),
        ("v115@vhAAgWEA", "page 1 of the diagram is cut short"),
        ("v115@bhzhPeAgHv*", "page 2 of the diagram has the stray character '*'"),
        ("v115@bhzhPeAgHé", "stray character 'é'"),
        ("v115@vhAAgWEAAAAAZ", "a comment that is not text"),
        ("v115@AAAAAAAA", "a colour outside"),
        ("v115@A8uhAgHA8uhAAA", "page 2 of the diagram has a colour outside"),
        ("v115@bhbhAAgH", "past the end"),
        ("v115@vhBxyBAAA", "page 1 of the diagram has a piece outside"),
        (&FLAT_I.repeat(100_000), "over 1 MiB"),
        (&format!("v115@{}", unchanged_pages.repeat(MAX_PAGES / 64 + 1)), "over 50000 pages"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message} lacks {cause}");
    }
}

#[test]
fn a_mutated_code_is_refused_or_else_has_pages_that_can_be_shared() {
    let mut random = Random::new(2);
    let mut accepted = 0;
    for _ in 0..200 {
        let code = write(&random_pages(&mut random));
        for _ in 0..20 {
            let mut bytes = code.clone().into_bytes();
            let index = random.below(bytes.len());
            match random.below(8) {
                0 => bytes[index] = random.next_u64() as u8,
                1 => bytes.truncate(index),
                2 => bytes[3] = b'0',
                _ => bytes[index] = DIGITS[random.below(64)],
            }
            if let Ok(pages) = read(&String::from_utf8_lossy(&bytes)) {
                accepted += 1;
                assert_eq!(read(&write(&pages)), Ok(pages));
            }
        }
    }
    assert!((200..3800).contains(&accepted), "{accepted} accepted");
}

fn encode(board: &Board) -> String {
    write(&[Page::of(*board)])
}
