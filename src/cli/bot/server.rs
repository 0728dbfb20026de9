//! Our bot's end of the protocol: a line in, and perhaps a line out.

use super::thinker::Thinker;
use crate::{
    desktop::tbp::{
        BadRequest,
        message::{FromBot, ToBot},
        position::Position,
    },
    search::bot::{Budget, Move},
    text::excerpt,
};

/// What to do after a line.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Nothing,
    Send(String),
    Quit,
}

pub struct Server {
    /// Thinks from the moment that the position changes, so that `suggest` seldom has to wait.
    thinker: Thinker,
    nodes: u32,
    position: Option<Position>,
    /// `None` while the thinker owes it.
    answer: Option<Option<Move>>,
}

impl Server {
    /// Judges `nodes` positions for each move, so the same messages always get the same replies.
    pub fn new(nodes: u32) -> Self {
        Self { thinker: Thinker::new(), nodes, position: None, answer: Some(None) }
    }

    /// The line that a bot sends first.
    pub fn greeting() -> String {
        to_line(&FromBot::Info {
            name: "Tetris 3D".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            author: "The Tetris 3D project".into(),
            features: vec!["randomizer".into()],
        })
    }

    /// After an error the server is as it was, except that a wrong `start` or `play` ends the game in hand.
    pub fn respond(&mut self, line: &str) -> Result<Response, BadRequest> {
        let message =
            serde_json::from_str(line).map_err(|error| BadRequest::Invalid(excerpt(&error.to_string(), 120)))?;
        let changed = match message {
            ToBot::Rules { .. } => return Ok(Response::Send(to_line(&FromBot::Ready))),
            ToBot::Suggest => return Ok(Response::Send(self.suggestion())),
            ToBot::Quit => return Ok(Response::Quit),
            ToBot::Unknown => return Ok(Response::Nothing),
            ToBot::Stop => Ok(None),
            ToBot::Start(start) => Position::from_start(&start).map(Some),
            ToBot::NewPiece { piece } => Ok(self.position.take().map(|mut position| {
                position.add_piece(piece);
                position
            })),
            ToBot::Play { played } => self.position.take().ok_or(BadRequest::NoGame).and_then(|mut position| {
                let legal = played.on(&position.board).is_some_and(|played| position.play(played));
                legal.then_some(Some(position)).ok_or(BadRequest::Impossible(played))
            }),
        };
        self.position = changed.as_ref().ok().cloned().flatten();
        self.think();
        changed.map(|_| Response::Nothing)
    }

    fn think(&mut self) {
        self.answer = match self.position.as_ref().and_then(Position::to_situation) {
            Some(situation) => {
                self.thinker.ask(situation, Budget::Nodes(self.nodes));
                None
            }
            None => {
                self.thinker.slot.cancel();
                Some(None)
            }
        };
    }

    /// Without a game or a move the list is empty, so that a front end is never left waiting.
    fn suggestion(&mut self) -> String {
        let best = *self.answer.get_or_insert_with(|| self.thinker.wait());
        to_line(&FromBot::Suggestion { moves: best.into_iter().map(Into::into).collect() })
    }
}

fn to_line(message: &FromBot) -> String {
    serde_json::to_string(message).expect("messages have only text for keys")
}
