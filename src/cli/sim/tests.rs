use super::*;

fn play_file(text: &str) -> Result<Arena, Failure> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let Played::Well(arena) = play_case_file(file.path())? else { panic!("a case for the pit") };
    Ok(*arena)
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

fn answered(case: &str) -> String {
    answer(case).map_or_else(|error| error.to_string(), |answer| serde_json::to_string(&answer).unwrap())
}

#[test]
fn a_case_in_the_pit_is_answered_with_layers_and_cells_in_three_dimensions() {
    let case = r#"{"rules":" PIT","size":"3X3x6","layers":["XXX/XXX/XX."],"queue":"i2 I1","moves":"TIP_NEAR +right +near wait:300 hard"}"#;
    let lock = r#"{"piece":"I2","cells":[[2,0,0],[2,0,1]],"lines":1,"perfect":false,"points":131}"#;
    let rest = r#""active":{"piece":"I1","cells":[[0,0,5]]},"score":131,"lines":1,"cubes":2,"level":0,"over":null"#;
    assert_eq!(answered(case), format!(r#"{{"locks":[{lock}],"layers":[".../.../..X"],{rest}}}"#));
    assert!(answered(r#"{"rules":"pit","seed":1,"moves":"wait:4294967295"}"#).ends_with(r#""over":"block_out"}"#));
}

#[test]
fn a_bad_case_in_the_pit_is_told_its_cure() {
    for (keys, cure) in [
        (r#""seed":1,"size":"8x3x6""#, "W and D from 3 to 7"),
        (r#""seed":1,"set":"soma""#, "flat or basic or extended"),
        (r#""seed":1,"level":11"#, "from 0 to 10"),
        (r#""seed":1,"moves":"hold""#, "tip_near"),
        (r#""seed":1,"moves":"é""#, "tip_near"),
        (r#""seed":1,"board":[]"#, "layers"),
        (r#""seed":1,"layers":["X../.../..."]"#, "5 rows of 5 marks"),
        (r#""queue":"T""#, "pieces are I1 I2"),
        (r#""queue":" ""#, "at least one piece"),
        (r#""queue":"I4","set":"extended","size":"7x3x6""#, "does not deal I4"),
        (r#""queue":"T4","seed":1"#, "keep one"),
        (r#""moves":"hard""#, "no pieces"),
    ] {
        let refusal = answered(&format!(r#"{{"rules":"pit",{keys}}}"#));
        assert!(refusal.contains(cure) && !refusal.starts_with('{'), "{refusal}");
    }
}
