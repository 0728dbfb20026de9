use super::*;

/// Of version 7, with a body that stands in for one whose checksum holds.
fn invitation_in(text: &str) -> Result<(), Miss> {
    invitation(text, 7, |digits| (digits == "ABCDEF234").then_some(()))
}

#[test]
fn an_invitation_is_found_among_words_in_any_case_and_over_lines() {
    for text in [
        "t3d7-abcdef234",
        "join me: T3D7-ABCDEF234 see you there",
        "\u{FEFF}\"t3\nd7-abc\r\n> de\u{200B}f234\".",
        "not t3d7-abc or t3d6-abc but (t3d7-abcdef234)",
    ] {
        assert_eq!(invitation_in(text), Ok(()), "{text}");
    }
}

#[test]
fn a_text_without_a_sound_invitation_says_what_it_has() {
    for (text, miss) in [
        ("join t3d7-abcdef23 now", Miss::Damaged),
        ("t3d7-abcdef234x", Miss::Damaged),
        ("join t3d12-abcdef234 now", Miss::Version(12)),
        ("t3d is fun, and so is t3d2", Miss::Absent),
        ("v115@Aet3d7-", Miss::Absent),
    ] {
        assert_eq!(invitation_in(text), Err(miss), "{text}");
    }
}
