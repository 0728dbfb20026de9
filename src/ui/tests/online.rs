//! Two apps at the ends of a made-up network.

use super::*;
use crate::{
    online::{
        Cause, Reach, Relay, Report, Request, Route,
        tests::{
            Wire,
            codes::{invitation, with_relay},
        },
    },
    profile::records::GameRecord,
    rules::well::{Finish, LEAGUE},
};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

pub struct Friends {
    pub sides: [Tester; 2],
    /// By the side that sends.
    pub wires: [Wire; 2],
    /// Of each side's link, while it has one.
    numbers: [Option<u64>; 2],
    saved: [Vec<(Replay, GameRecord)>; 2],
}

impl Tester {
    /// The link that has been asked for since the effects were last taken.
    pub fn connection(&mut self) -> Option<(u64, Request)> {
        self.app.take_effects().find_map(|effect| match effect {
            Effect::Connect(number, request) => Some((number, *request)),
            _ => None,
        })
    }
}

impl Friends {
    /// In the lobby, with a round trip of 150 ms, for a match of one round.
    pub fn meet(name: &str) -> Self {
        let mut sides = [Tester::new(), Tester::new()];
        sides[HOST].app.shared.settings.play.set(&crate::profile::modes::FIRST_TO, 1);
        sides[HOST].pick("ONLINE").pick("NAME").write(name).tap(&[Key::Enter]).open(&["RULES", "HOST", "YES"]);
        sides[GUEST].send(Event::Pasted(invitation().to_string())).pick("JOIN");
        let numbers = sides.each_mut().map(|side| {
            let (number, _) = side.connection().unwrap();
            side.send(Event::Link(number, Report::Connected)).send(Event::Link(number, Report::Routed(Route::Relayed)));
            Some(number)
        });
        let mut friends =
            Self { sides, wires: [1, 2].map(|seed| Wire::new(75, 3, seed)), numbers, saved: Default::default() };
        friends.wait(1000);
        friends
    }

    /// Just after GO.
    pub fn playing(name: &str) -> Self {
        let mut friends = Self::meet(name);
        friends.sides.iter_mut().for_each(|side| _ = side.pick("READY"));
        friends.wait(2800);
        friends
    }

    pub fn wait(&mut self, ms: u64) -> &mut Self {
        for _ in 0..ms / 10 {
            for (seat, side) in self.sides.iter_mut().enumerate() {
                let now_ms = side.wait(10).app.shared.now_ms;
                while let Some((number, message)) = self.numbers[seat].zip(self.wires[1 - seat].receive(now_ms)) {
                    side.send(Event::Link(number, Report::Heard(message)));
                }
                for effect in side.app.take_effects() {
                    match effect {
                        Effect::Send(message) => self.wires[seat].send(message, now_ms),
                        Effect::Disconnect => self.numbers[seat] = None,
                        Effect::SaveGame(game) => self.saved[seat].push(*game),
                        _ => {}
                    }
                }
            }
        }
        self
    }

    /// Until the result takes keys.
    pub fn throw_match(&mut self, seat: usize) -> &mut Self {
        self.sides[seat].tap(&[Key::Space; 20]);
        self.wait(3000)
    }

    pub fn cut_off_for(&mut self, ms: u64) -> &mut Self {
        self.wires.iter_mut().for_each(|wire| wire.silent_until_ms = self.sides[HOST].app.shared.now_ms + ms);
        self
    }

    fn titles(&self) -> [&'static str; 2] {
        self.sides.each_ref().map(Tester::title)
    }

    fn well(&self, seat: usize) -> &Game {
        let lobby = self.sides[seat].app.lobby().unwrap();
        let screens::online::lobby::Stage::Met(online) = &lobby.stage else { panic!("not connected") };
        online.view().unwrap().game()
    }

    /// How each side's latest match went, once it is known that they saved the same.
    fn finishes(&mut self) -> [Finish; 2] {
        let [hosts, guests] = self.saved.each_mut().map(|saved| saved.pop().unwrap());
        assert_eq!(hosts.0.outcome, guests.0.outcome);
        [hosts, guests].map(|(replay, record)| {
            replay.verify().unwrap();
            record.finish
        })
    }
}

#[test]
fn nothing_is_opened_until_host_or_join_is_chosen() {
    let mut tester = Tester::new();
    tester.pick("ONLINE").pick("JOIN").pick("JOIN").send(Event::Pasted("t3d2-short".into())).pick("JOIN");
    tester.send(Event::Pasted(invitation().to_string())).wait(1000);
    assert_eq!((tester.selected(), tester.connection()), ("JOIN", None));
    assert_eq!(tester.tap(&[Key::Enter]).connection().unwrap().1, Request::join(invitation(), false).unwrap());
}

#[test]
fn a_code_is_found_in_chat_on_every_page_that_takes_one() {
    let chat = format!("{}\nada: join me with {}, see you", "earlier talk ".repeat(300), invitation());
    for pages in [&[][..], &["ONLINE"], &["ONLINE", "JOIN"]] {
        let joining = Tester::new().open(pages).send(Event::Pasted(chat.clone())).pick("JOIN").connection();
        assert_eq!(joining.unwrap().1, Request::join(invitation(), false).unwrap(), "{pages:?}");
    }
}

#[test]
fn the_public_relays_are_contacted_only_after_a_yes_which_is_remembered() {
    let code = with_relay("https://euc1-1.relay.n0.iroh.link./").to_string();
    for is_host in [true, false] {
        let mut tester = Tester::new();
        if is_host {
            tester.pick("ONLINE")
        } else {
            tester.send(Event::Pasted(code.clone()))
        };
        for answer in [Key::Enter, Key::Escape] {
            assert_eq!(tester.tap(&[Key::Enter]).title(), "Use the public relays?");
            assert_eq!(tester.tap(&[answer]).connection(), None);
        }
        let effects: Vec<_> = tester.tap(&[Key::Enter]).pick("YES").app.take_effects().collect();
        assert!(effects.contains(&Effect::SaveSettings) && effects.iter().any(|it| matches!(it, Effect::Connect(..))));
        let saved = crate::profile::settings::to_toml(&tester.app.shared.settings);
        let mut next_day = Tester::new();
        next_day.app.shared.settings = crate::profile::settings::read(&saved).settings;
        assert!(next_day.open(&["ONLINE", "HOST"]).connection().is_some());
    }
}

#[test]
fn the_settings_decide_which_relay_is_contacted() {
    let mut tester = Tester::new();
    let request = |tester: &mut Tester| tester.pick("HOST").tap(&[Key::Escape]).connection().unwrap().1;
    assert_eq!(Tester::new().open(&["ONLINE", "HOST", "YES"]).connection().unwrap().1, Request::Host(Relay::Public));
    tester.open(&["ONLINE", "RELAY"]).send(Event::Pasted(" https://relay.example.org\n".into())).tap(&[Key::Enter]);
    assert_eq!(request(&mut tester), Request::Host(Relay::Own("https://relay.example.org".into())));
    assert_eq!(request(tester.pick("LOCAL ONLY")), Request::Host(Relay::None));
    let joining = tester.send(Event::Pasted(invitation().to_string())).pick("JOIN").connection();
    assert!(matches!(joining, Some((_, Request::Join { invitation, is_local: true })) if invitation.relay().is_none()));
}

#[test]
fn the_host_copies_the_code_and_a_late_report_of_an_earlier_link_is_ignored() {
    let mut tester = Tester::new();
    let (earlier, _) = tester.open(&["ONLINE", "HOST", "YES", "CANCEL"]).connection().unwrap();
    let (number, _) = tester.pick("HOST").connection().unwrap();
    tester.send(Event::Link(number, Report::Inviting(invitation().into(), Reach::Anywhere)));
    tester.send(Event::Link(earlier, Report::Closed(Cause::Lost))).pick("COPY CODE");
    assert_eq!((tester.title(), tester.app.deadline_ms()), ("Waiting for a friend", None));
    assert!(tester.app.take_effects().any(|effect| effect == Effect::Copy(invitation().to_string())));
}

#[test]
fn friends_play_by_the_hosts_rules_and_again_without_a_new_code() {
    let mut friends = Friends::playing("ADA");
    assert_eq!((friends.titles(), friends.well(GUEST).rules()), (["Online match"; 2], &LEAGUE));
    let x = friends.well(GUEST).active().unwrap().x;
    friends.sides[GUEST].tap(&[Key::ArrowLeft]);
    assert_eq!(friends.well(GUEST).active().unwrap().x, x - 1);
    assert_eq!(friends.throw_match(GUEST).finishes(), [Finish::Won, Finish::Lost]);

    // The connection lasts while the replay is watched, and the rematch takes the screen back.
    friends.sides[GUEST].pick("REMATCH").pick("WATCH REPLAY");
    friends.wait(20_000).sides[HOST].pick("REMATCH");
    assert_eq!(friends.wait(2800).titles(), ["Online match"; 2]);
    assert_eq!(friends.throw_match(HOST).finishes(), [Finish::Lost, Finish::Won]);

    friends.sides[HOST].pick("LEAVE");
    assert_eq!((friends.wait(1000).titles(), friends.numbers), (["Main", "Result"], [None; 2]));
    assert_eq!(friends.sides[GUEST].list().labels, ["WATCH REPLAY", "MAIN MENU"]);
}

#[test]
fn neither_losing_focus_nor_the_question_stops_the_clock() {
    let mut friends = Friends::playing("");
    let before_ms = friends.well(HOST).stats().time_ms;
    friends.sides[HOST].down(Key::ArrowLeft).send(Event::Focus(false));
    assert!(!friends.well(HOST).is_down(crate::rules::well::Action::Left));
    friends.wait(500).sides[HOST].send(Event::Focus(true)).tap(&[Key::Escape]);
    assert_eq!(friends.wait(500).well(HOST).stats().time_ms, before_ms + 1000);
    friends.sides[HOST].pick("YES");
    assert_eq!(friends.wait(1000).finishes(), [Finish::Lost, Finish::Won]);
    assert_eq!(friends.titles(), ["Main", "Result"]);
}

#[test]
fn closing_the_window_gives_up_the_match_and_saves_it() {
    let mut friends = Friends::playing("");
    friends.sides[GUEST].app.hang_up();
    assert_eq!(friends.wait(1000).finishes(), [Finish::Won, Finish::Lost]);
}

#[test]
fn a_hard_drop_does_not_dismiss_the_message_that_breaks_into_a_match() {
    let mut friends = Friends::playing("");
    friends.sides[HOST].tap(&[Key::Space]);
    friends.cut_off_for(60_000);
    while friends.titles()[HOST] == "Online match" {
        friends.wait(100);
    }
    assert_eq!(friends.sides[HOST].tap(&[Key::Space]).title(), "Not connected");
}

#[test]
fn a_peer_that_is_gone_leaves_a_message_and_a_replay() {
    let mut friends = Friends::playing("");
    friends.sides[HOST].tap(&[Key::Space]);
    assert_eq!(friends.cut_off_for(5000).wait(6000).titles(), ["Online match"; 2]);
    assert_eq!(friends.cut_off_for(60_000).wait(14_100).titles(), ["Not connected"; 2]);
    assert_eq!((friends.saved[HOST][0].1.stats.pieces, friends.numbers), (1, [None; 2]));
    assert!(friends.wait(2000).sides[HOST].pick("WATCH REPLAY").app.top().is_viewer());
}

#[test]
fn the_right_button_does_not_offer_to_give_up_a_match() {
    let host = &mut Friends::playing("ANN").sides[HOST];
    let screens = host.app.screens().len();
    assert_eq!(host.send(Event::RightClick).app.screens().len(), screens);
    assert!(host.app.top().is_game() && host.app.top().page().list().is_none());
}
