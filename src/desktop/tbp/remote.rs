//! The front end's side of the protocol: asking another program for moves, and checking what it suggests.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Fault, StartError,
    link::Link,
    message::{FromBot, ToBot, WireMove},
    position::Position,
};
use crate::{
    desktop::process::Process,
    rules::well::{GUIDELINE, RuleSet},
    search::bot::{Move, route::Gravity, situation::Situation},
    text::excerpt,
};

/// The wait for each of `info` and `ready`, since loading a bot can be slow.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
const SUGGESTION_TIMEOUT: Duration = Duration::from_secs(5);
/// A bot that was asked too early may have no move yet, so an empty list is final only after this many more tries.
const RETRIES: u32 = 20;
const RETRY_PAUSE: Duration = Duration::from_millis(25);

pub struct Remote {
    link: Link,
    /// What the program takes the game to be, and the move that it has yet to hear was played.
    believed: Option<(Position, WireMove)>,
    /// Whether it has been told to start, and not yet to stop.
    is_playing: bool,
}

impl Remote {
    pub fn start(command: &str) -> Result<Self, StartError> {
        Ok(Self { link: Link::open(command)?, believed: None, is_playing: false })
    }

    /// For ending the program from another thread.
    pub fn process(&self) -> Arc<Process> {
        Arc::clone(&self.link.process)
    }

    /// Agrees the rules, and returns the program's name.
    pub fn shake_hands(&mut self) -> Result<String, Fault> {
        let name = self.expect("info", HANDSHAKE_TIMEOUT, |message| match message {
            FromBot::Info { name, .. } => Some(excerpt(name.trim(), 40)),
            _ => None,
        })?;
        self.link.send(&ToBot::Rules { randomizer: "seven_bag".into() });
        self.expect("ready", HANDSHAKE_TIMEOUT, |message| matches!(message, FromBot::Ready).then_some(()))?;
        Ok(if name.is_empty() { "Opponent".into() } else { name })
    }

    /// Tells the program the situation, lets it think, and returns its favourite among the moves that are possible
    /// for a piece that has just appeared.
    pub fn choose(&mut self, situation: &Situation, think: Duration) -> Result<Move, Fault> {
        let mut position = Position::of(situation);
        self.bring_up_to(&position);
        let suggestions = self.suggestions(think)?;
        let (suggested, claimed, possible) = first_possible(situation, &suggestions)?;
        position.play(claimed);
        self.believed = Some((position, suggested));
        Ok(possible)
    }

    /// A program that foresaw the position keeps what it has worked out. After garbage it has to start again.
    fn bring_up_to(&mut self, position: &Position) {
        let foreseen =
            self.believed.take().and_then(|(believed, played)| Some((played, believed.pieces_until(position)?)));
        if let Some((played, pieces)) = foreseen {
            self.link.send(&ToBot::Play { played });
            pieces.into_iter().for_each(|piece| self.link.send(&ToBot::NewPiece { piece }));
        } else {
            self.stop();
            self.link.send(&ToBot::Start(position.to_start()));
            self.is_playing = true;
        }
    }

    /// Never empty.
    fn suggestions(&mut self, think: Duration) -> Result<Vec<WireMove>, Fault> {
        for pause in [think].into_iter().chain((0..RETRIES).map(|_| RETRY_PAUSE)) {
            let deadline = Instant::now() + pause;
            while self.receive(deadline)?.is_some() {}
            self.link.send(&ToBot::Suggest);
            let moves = self.expect("suggestion", SUGGESTION_TIMEOUT, |message| match message {
                FromBot::Suggestion { moves } => Some(moves),
                _ => None,
            })?;
            if !moves.is_empty() {
                return Ok(moves);
            }
        }
        Err(Fault::NoMove)
    }

    /// Ends the game in hand, if there is one.
    pub fn stop(&mut self) {
        self.believed = None;
        if std::mem::take(&mut self.is_playing) {
            self.link.send(&ToBot::Stop);
        }
    }

    /// Lets the program end by itself before it is killed.
    pub fn quit(mut self) {
        self.link.send(&ToBot::Quit);
        self.link.await_exit();
    }

    /// Waits for the message that `pick` accepts, passing over others.
    fn expect<T>(
        &mut self,
        awaited: &'static str,
        timeout: Duration,
        pick: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, Fault> {
        let deadline = Instant::now() + timeout;
        while let Some(message) = self.receive(deadline)? {
            if let Some(picked) = pick(message) {
                return Ok(picked);
            }
        }
        Err(Fault::Hung { awaited, timeout })
    }

    fn receive(&mut self, deadline: Instant) -> Result<Option<FromBot>, Fault> {
        match self.link.receive(deadline)? {
            Some(FromBot::Error { reason }) => Err(Fault::Refused(excerpt(&reason, 80))),
            message => Ok(message),
        }
    }
}

/// The first suggestion that the piece could reach from where it came in: as sent, as claimed, and as it is played.
fn first_possible(situation: &Situation, suggestions: &[WireMove]) -> Result<(WireMove, Move, Move), Fault> {
    let under = |rules: &'static RuleSet| {
        let active = rules.enter(&situation.board, situation.active.piece)?;
        let fresh = Situation { rules, active, can_hold: true, gravity: Gravity::Light, ..situation.clone() };
        suggestions.iter().find_map(|&suggested| {
            let claimed = suggested.on(&situation.board)?;
            Some((suggested, claimed, possible_form(&fresh, claimed)?))
        })
    };
    // The protocol cannot say where pieces appear, so a move from the guideline's place is not held against it.
    under(situation.rules).ok_or_else(|| match under(&GUIDELINE) {
        Some((suggested, ..)) => Fault::OutOfReach(suggested),
        None => Fault::Impossible(suggestions[0]),
    })
}

/// The move that covers the same cells. Games count spins differently, so it gets the spin that ours gives it.
fn possible_form(situation: &Situation, claimed: Move) -> Option<Move> {
    let mut form: Option<Move> = None;
    situation.for_each_move(|found| {
        let same = found.placement.piece == claimed.placement.piece
            && found.placement.sorted_cells() == claimed.placement.sorted_cells();
        if same && form.is_none_or(|form| form.spin != claimed.spin) {
            form = Some(found);
        }
    });
    form
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::well::{Board, LEAGUE, Spin};

    #[test]
    fn a_claimed_spin_is_dropped_unless_the_rules_give_it() {
        let spin_of = |rows: &[&str], y: u8| {
            let start = serde_json::json!({ "queue": ["T"], "board": [] });
            let mut position = Position::from_start(&serde_json::from_value(start).unwrap()).unwrap();
            position.board = Board::from_text(rows).unwrap();
            let claim = serde_json::json!({ "location": { "type": "T", "orientation": "south", "x": 4, "y": y }, "spin": "full" });
            let claimed = serde_json::from_value::<WireMove>(claim).unwrap().on(&position.board).unwrap();
            possible_form(&position.to_situation().unwrap(), claimed).map(|found| found.spin)
        };
        let slot = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];
        assert_eq!([spin_of(&slot, 1), spin_of(&[], 1), spin_of(&[], 5)], [Some(Spin::Full), Some(Spin::None), None]);
    }

    #[test]
    fn a_suggestion_is_judged_from_where_the_piece_really_came_in() {
        let under_league = |top: &[&str], x: u8, y: u8| {
            let start = serde_json::json!({ "queue": ["O"], "board": [] });
            let situation =
                Position::from_start(&serde_json::from_value(start).unwrap()).unwrap().to_situation().unwrap();
            let board = Board::from_text(&[top, &["XXXXXXXXX."; 20]].concat()).unwrap();
            let claim = serde_json::json!({ "location": { "type": "O", "orientation": "north", "x": x, "y": y }, "spin": "none" });
            let situation = Situation { rules: &LEAGUE, board, ..situation };
            first_possible(&situation, &[serde_json::from_value(claim).unwrap()]).map(drop)
        };
        assert!(under_league(&["..XXXXXXX."], 0, 20).is_ok());
        assert!(matches!(under_league(&["..XXXXXXX."], 0, 25), Err(Fault::Impossible(_))));
        // The piece is lifted over a roof that the guideline's would have appeared under.
        let fault = under_league(&["XXXXXXXXX.", "..........", ".........."], 4, 20).unwrap_err();
        assert!(fault.is_resignation() && fault.to_string().contains("out of reach"), "{fault}");
    }
}
