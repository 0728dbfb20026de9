use super::*;

pub fn invitation() -> Invitation {
    Invitation {
        key: std::array::from_fn(|index| index as u8 * 7),
        secret: [0xA5; 16],
        addresses: ["192.0.2.7:40123", "[2001:db8::7]:40124"].map(|address| address.parse().unwrap()).into(),
        relay: Some("https://relay.example.org/".into()),
    }
}

/// With their hosts.
pub const PLAIN_RELAYS: [(&str, &str); 5] = [
    ("https://relay.example.org./", "relay.example.org."),
    ("HTTPS://Relay.Example.org:8443/trusted.example/", "Relay.Example.org"),
    ("http://192.0.2.7:3340", "192.0.2.7"),
    ("http://[2001:db8::7]", "[2001:db8::7]"),
    ("http://[2001:db8::7]:3340/", "[2001:db8::7]"),
];
pub const DISGUISED_RELAYS: [&str; 14] = [
    "https://trusted.example@elsewhere.example/",
    "https://trusted.example:443@elsewhere.example/",
    "https://elsewhere.example\\.trusted.example/",
    "https://elsewhere.example#.trusted.example/",
    "https://elsewhere.example?.trusted.example/",
    "https://elsewhere%2eexample/",
    "https://tru\u{455}ted.example/",
    "https://trusted.example\t.elsewhere.example/",
    "https:///elsewhere.example/",
    "https:elsewhere.example/https://trusted.example",
    "http://3221225991/",
    "http://0xc0.0.2.7/",
    "http://0300.0.2.7/",
    "ftp://trusted.example/",
];

/// It has the most addresses, and a relay whose name is too long to show.
pub fn crowded() -> Invitation {
    let addresses = vec!["[2001:db8:1111:2222:3333:4444:5555:6666]:1".parse().unwrap(); 8];
    Invitation { addresses, ..with_relay(&format!("https://trusted.example.{}.elsewhere.example/", "a".repeat(60))) }
}

pub fn without_relay() -> Invitation {
    Invitation { relay: None, ..invitation() }
}

pub fn with_relay(address: &str) -> Invitation {
    Invitation { relay: Some(address.into()), ..invitation() }
}

#[test]
fn a_relay_in_disguise_is_refused_and_a_plain_one_gives_its_host() {
    for address in DISGUISED_RELAYS {
        assert_eq!(with_relay(address).to_string().parse::<Invitation>(), Err(Cause::DisguisedRelay), "{address}");
    }
    for (address, host) in PLAIN_RELAYS {
        assert_eq!(
            (with_relay(address).to_string().parse(), relay_host(address)),
            (Ok(with_relay(address)), Some(host))
        );
    }
}

#[test]
fn an_address_that_is_not_one_machines_is_refused() {
    for address in ["224.0.0.1:1", "255.255.255.255:1", "0.0.0.0:1", "[ff02::1]:1", "[::ffff:10.0.0.1]:1"] {
        let code = Invitation { addresses: vec![address.parse().unwrap()], ..invitation() }.to_string();
        assert_eq!(code.parse::<Invitation>(), Err(Cause::DamagedCode), "{address}");
    }
}

#[test]
fn a_code_is_one_lower_case_word_that_survives_being_sent() {
    let code = invitation().to_string();
    assert_eq!(code, include_str!("../../../tests/samples/invitation-v2.txt").trim());
    let body = code.strip_prefix("t3d2-").unwrap();
    assert!(body.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()));
    let wrapped = format!("\u{FEFF} \"{}\r\n  {}\"\n", &code[..72], &code[72..]);
    for text in [code.clone(), code.to_uppercase(), wrapped, format!("join me: {code} at eight")] {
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
    let older = include_str!("../../../tests/samples/invitation-v1.txt");
    for (code, who) in [("t3d3-anything", "you should"), ("T3D1000-x", "you should"), (older, "the host should")] {
        let message = code.parse::<Invitation>().unwrap_err().to_string();
        assert!(message.contains("version") && message.contains(who), "{message}");
    }
}

#[test]
fn a_local_guest_ignores_the_relay_unless_there_is_no_other_way() {
    assert_eq!(Request::join(invitation(), false), Ok(Request::Join { invitation: invitation(), is_local: false }));
    assert_eq!(Request::join(invitation(), true), Ok(Request::Join { invitation: without_relay(), is_local: true }));
    assert_eq!(Request::join(Invitation { addresses: Vec::new(), ..invitation() }, true), Err(Cause::NeedsRelay));
}
