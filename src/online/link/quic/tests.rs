//! Real connections within this machine. None has a relay.

use std::sync::mpsc::{Receiver, channel};

use super::*;

fn open(request: Request) -> (Link, Receiver<Report>) {
    let (sender, reports) = channel();
    (Link::open(request, move |report| _ = sender.send(report)), reports)
}

fn next(reports: &Receiver<Report>) -> Report {
    reports.recv_timeout(Duration::from_secs(60)).unwrap()
}

fn host() -> (Link, Receiver<Report>, Invitation) {
    let (link, reports) = open(Request::Host(Relay::None));
    let Report::Inviting(invitation) = next(&reports) else { panic!("no code") };
    (link, reports, *invitation)
}

/// Calls as a game of `version` would, and then sends `bytes` as they are.
fn call_and_send(invitation: &Invitation, version: u8, bytes: &[u8]) -> Result<(), Cause> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let endpoint = bind(&Request::Join(invitation.clone())).await?;
        let mut line = gate::call(&endpoint, address_of(invitation)?, version, invitation.secret).await?;
        let _ = line.send.write_all(bytes).await;
        line.connection.closed().await;
        Ok(())
    })
}

#[test]
fn the_host_turns_away_all_but_one_guest_and_carries_on() {
    let (mut link, reports, invitation) = host();
    assert_eq!(invitation.relay(), None);
    let stranger = Invitation { secret: [0; 16], ..invitation.clone() };
    let (_stranger, strangers_reports) = open(Request::Join(stranger));
    assert_eq!(next(&strangers_reports), Report::Closed(Cause::WrongSecret));
    assert_eq!(call_and_send(&invitation, VERSION + 1, &[]), Err(Cause::Version(VERSION.into())));

    let (mut guest, guests_reports) = open(Request::Join(invitation.clone()));
    assert_eq!([next(&reports), next(&guests_reports)], [Report::Connected, Report::Connected]);
    assert_eq!(call_and_send(&invitation, VERSION, &[]), Err(Cause::Taken));

    link.send(Message::Ping);
    assert_eq!(next(&guests_reports), Report::Heard(Message::Ping));
    guest.send(Message::Pong);
    drop(guest);
    assert_eq!([next(&reports), next(&reports)], [Report::Heard(Message::Pong), Report::Closed(Cause::Left)]);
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
fn a_relay_that_is_no_web_address_is_refused_before_anything_is_opened() {
    for address in ["relay.example.org", "ftp://127.0.0.1"] {
        let (_link, reports) = open(Request::Host(Relay::Own(address.into())));
        assert_eq!(next(&reports), Report::Closed(Cause::BadRelay));
    }
}
