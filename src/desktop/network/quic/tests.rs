//! Real connections within this machine. None has a relay.

use std::sync::mpsc::{Receiver, channel};

use super::*;
use crate::{
    desktop::network::{endpoint::relay_url, gate},
    online::{
        Invitation, Relay, VERSION, relay,
        tests::codes::{DISGUISED_RELAYS, PLAIN_RELAYS},
    },
};

fn open(request: Request) -> (Link, Receiver<Report>) {
    let (sender, reports) = channel();
    (Link::open(request, move |report| _ = sender.send(report)), reports)
}

fn join(invitation: &Invitation) -> (Link, Receiver<Report>) {
    open(Request::join(invitation.clone(), true).unwrap())
}

fn any_next(reports: &Receiver<Report>) -> Report {
    reports.recv_timeout(Duration::from_secs(60)).unwrap()
}

/// But for the route, which can come at any time.
fn next(reports: &Receiver<Report>) -> Report {
    std::iter::repeat_with(|| any_next(reports)).find(|report| !matches!(report, Report::Routed(_))).unwrap()
}

fn host() -> (Link, Receiver<Report>, Invitation) {
    let (link, reports) = open(Request::Host(Relay::None));
    let Report::Inviting(invitation, _) = next(&reports) else { panic!("no code") };
    (link, reports, *invitation)
}

/// Calls as a game of `version` would, and then sends `bytes` as they are.
fn call_and_send(invitation: &Invitation, version: u8, bytes: &[u8]) -> Result<(), Cause> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut endpoints = Vec::new();
        let ways = rendezvous::open_ways(invitation, true, &mut endpoints).await?;
        let mut channel = gate::call(ways, version, invitation.secret).await?;
        let _ = channel.send.write_all(bytes).await;
        channel.connection.closed().await;
        Ok(())
    })
}

#[test]
fn the_host_turns_away_all_but_one_guest_and_carries_on() {
    let (mut link, reports, invitation) = host();
    assert_eq!(invitation.relay(), None);
    let stranger = Invitation { secret: [0; 16], ..invitation.clone() };
    // A guest who is not LOCAL ONLY has other sockets, though this code gives it no other place to call.
    let (_stranger, strangers_reports) = open(Request::join(stranger, false).unwrap());
    assert_eq!(next(&strangers_reports), Report::Closed(Cause::WrongSecret));
    for version in [VERSION - 1, VERSION + 1] {
        assert_eq!(call_and_send(&invitation, version, &[]), Err(Cause::Version(VERSION.into())));
    }

    let (mut guest, guests_reports) = join(&invitation);
    assert_eq!([next(&reports), next(&guests_reports)], [Report::Connected, Report::Connected]);
    assert_eq!(call_and_send(&invitation, VERSION, &[]), Err(Cause::Taken));

    link.send(Message::Ping);
    let guests_next = [(); 2].map(|()| any_next(&guests_reports));
    assert!([Report::Routed(Route::Direct), Report::Heard(Message::Ping)].iter().all(|it| guests_next.contains(it)));
    guest.send(Message::Objection);
    drop(guest);
    assert_eq!([next(&reports), next(&reports)], [Report::Heard(Message::Objection), Report::Closed(Cause::Left)]);
}

#[test]
fn each_invitation_is_fresh_and_a_malformed_peer_is_dropped() {
    let invitations =
        [(&[200][..], "a message that is too long"), (&[1, 99], "a malformed message")].map(|(bytes, what)| {
            let (_link, reports, invitation) = host();
            call_and_send(&invitation, VERSION, bytes).unwrap();
            assert_eq!([next(&reports), next(&reports)], [Report::Connected, Report::Closed(Cause::Impossible(what))]);
            invitation
        });
    assert!(invitations[0].key != invitations[1].key && invitations[0].secret != invitations[1].secret);
}

#[test]
fn a_relay_that_is_no_plain_web_address_is_refused_before_anything_is_opened() {
    for address in ["relay.example.org", "ftp://127.0.0.1", "http://relay.example.org@127.0.0.1"] {
        let (_link, reports) = open(Request::Host(Relay::Own(address.into())));
        assert_eq!(next(&reports), Report::Closed(Cause::BadRelay));
    }
    assert!(DISGUISED_RELAYS.iter().all(|address| relay_url(address).is_err()));
}

#[test]
fn the_host_that_is_shown_for_a_relay_is_the_one_that_iroh_would_contact() {
    for (address, host) in PLAIN_RELAYS {
        assert_eq!(relay_url(address).unwrap().host_str(), Some(host.to_lowercase().as_str()));
    }
    let public: Vec<iroh::RelayUrl> = iroh::RelayMode::Default.relay_map().urls();
    assert!(!public.is_empty() && public.iter().all(|url| relay::is_public(url.as_str())));
}
