use super::*;

pub fn invitation() -> Invitation {
    Invitation {
        key: std::array::from_fn(|index| index as u8 * 7),
        secret: [0xA5; 16],
        addresses: ["192.0.2.7:40123", "[2001:db8::7]:40124"].map(|address| address.parse().unwrap()).into(),
        relay: Some("https://relay.example.org/".into()),
    }
}

#[test]
fn a_code_is_one_lower_case_word_that_survives_being_sent() {
    let code = invitation().to_string();
    assert_eq!(code, include_str!("../../../tests/samples/invitation-v1.txt").trim());
    let body = code.strip_prefix("t3d1-").unwrap();
    assert!(body.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()));
    let wrapped = format!("\u{FEFF} \"{}\r\n  {}\"\n", &code[..72], &code[72..]);
    for text in [code.clone(), code.to_uppercase(), wrapped] {
        assert_eq!(text.parse(), Ok(invitation()));
    }
}

#[test]
fn every_slip_of_one_letter_and_every_cut_is_refused_as_a_bad_code() {
    let code = invitation().to_string();
    for index in 0..code.len() {
        let other = if &code[index..=index] == "a" { "b" } else { "a" };
        let (before, after) = (&code[..index], &code[index + 1..]);
        for text in [format!("{before}{other}{after}"), format!("{before}{after}"), before.into()] {
            assert!(text.parse::<Invitation>().unwrap_err().to_string().contains("code"), "{text}");
        }
    }
    assert_eq!(format!("{code}{}", "a".repeat(1 << 20)).parse::<Invitation>(), Err(Cause::DamagedCode));
    assert!(Invitation::is_meant(&code[..20]) && !Invitation::is_meant("v115@vhAAgH"));
}

#[test]
fn a_code_of_another_version_says_who_should_update() {
    for (code, who) in [("t3d2-anything", "you should"), ("T3D1000-x", "you should"), ("t3d0-", "the host should")] {
        let message = code.parse::<Invitation>().unwrap_err().to_string();
        assert!(message.contains("version") && message.contains(who), "{message}");
    }
}

#[test]
fn a_local_guest_ignores_the_relay_unless_there_is_no_other_way() {
    assert_eq!(Request::join(invitation(), false), Ok(Request::Join(invitation())));
    assert_eq!(Request::join(invitation(), true), Ok(Request::Join(Invitation { relay: None, ..invitation() })));
    assert_eq!(Request::join(Invitation { addresses: Vec::new(), ..invitation() }, true), Err(Cause::NeedsRelay));
}
