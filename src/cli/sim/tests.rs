use super::*;

fn play_file(text: &str) -> Result<Arena, Failure> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    play_case_file(file.path())
}

#[test]
fn a_case_file_may_be_spread_over_several_lines() {
    let arena = play_file("\u{FEFF}{\r\n  \"queue\": \"OT\",\r\n  \"moves\": \"hard\"\r\n}\r\n").unwrap();
    assert_eq!(arena.games()[0].board().to_text(), ["....OO...."; 2]);
}

#[test]
fn a_case_file_holds_exactly_one_case() {
    for text in ["", "{\"seed\":1}\n{\"seed\":2}\n"] {
        assert!(matches!(play_file(text), Err(Failure::Failed(message)) if message.contains("not one JSON object")));
    }
}
