//! Plays a replay a tick and an input at a time, and cuts one seat's game into the turns of its pieces.

use super::{Context, Finding, MAX_PIECES, Note, ReviewError, Stroke, hindsight, strokes};
use crate::{
    rules::{
        Count,
        replay::{Branch, Replay},
        well::{
            Action, Arena, Cue, Ending, Event, Game, Goal, Incoming, Input, Kicks, Lock, MAX_PREVIEWS, Speed, Spin,
        },
    },
    search::bot::{Aim, Case, Critic, Move, Situation, Verdict, situation},
};

/// The most of the player's next moves that an explanation can show.
const SEQUEL_PIECES: usize = 5;

/// What the bot is asked about a piece.
pub struct Question {
    case: Case,
    /// It reaches the goal or keeps to an opener.
    is_beyond_doubt: bool,
}

impl Question {
    pub fn put_to(&self, critic: &mut Critic) -> Finding {
        let judged = if self.is_beyond_doubt { None } else { critic.judge(&self.case, &self.choices()) };
        let (verdict, explanation) = judged.unwrap_or((Verdict::approving(self.case.played), None));
        Finding::Verdict(verdict, explanation.map(Box::new))
    }

    fn choices(&self) -> Vec<Move> {
        let Case { situation, played, .. } = &self.case;
        let mut choices = Vec::new();
        if situation.rules.has_kicks {
            situation.for_each_move(|found| choices.push(found));
        } else {
            // The bot finds its moves with kicks, so where there are none it is told which can be made.
            let landings = strokes::landings(situation.rules, Kicks::Srs, &situation.board, played.placement.piece);
            choices.extend(landings.into_iter().map(|placement| Move { placement, spin: Spin::None }));
        }
        choices
    }
}

/// The piece in play.
struct Turn {
    began: Branch,
    round: u32,
    situation: Situation,
    aim: Aim,
    keys: Vec<Stroke>,
    /// The attacks that were waiting when the player began to steer it.
    incoming: Vec<Incoming>,
}

impl Turn {
    fn begin(arena: &Arena, seat: usize, inputs: usize, is_race: bool) -> Option<Self> {
        let game = &arena.games()[seat];
        let rival_rows = rival(arena, seat).map(situation::rows_filled);
        let situation = Situation { rival_rows, ..Situation::of(game, game.rules().previews(MAX_PREVIEWS))? };
        let lines_left = match (game.goal(), game.objective().and_then(|objective| objective.target)) {
            (goal @ Goal::Lines(_), _) => goal.lines_left(game.stats()),
            (_, Some((Count::Lines, lines))) => Some(lines.saturating_sub(game.stats().lines)),
            _ => None,
        };
        let aim = if is_race {
            Aim::CleanStack { lines_left }
        } else if game.rules().has_kicks {
            Aim::Attack
        } else {
            // Without kicks there are no spins to play for.
            Aim::CleanStack { lines_left: None }
        };
        Some(Self {
            began: Branch { tick: arena.tick(), inputs },
            round: arena.round(),
            situation,
            aim,
            keys: Vec::new(),
            incoming: game.incoming().into(),
        })
    }

    /// Before the game gets the press.
    fn press(&mut self, game: &Game, action: Action) {
        if game.countdown_ms() == 0 && !game.is_down(action) {
            // An attack that comes later is too late to change a plan for.
            if self.keys.is_empty() {
                self.incoming = game.incoming().into();
            }
            self.keys.extend(Stroke::of(action));
        }
    }

    /// The piece has shifted with no new press, so the latest direction that is still down has begun to repeat.
    fn repeat(&mut self, game: &Game) {
        let is_down = |dx| game.is_down(if dx < 0 { Action::Left } else { Action::Right });
        let held = self.keys.iter_mut().rev().find_map(|stroke| match *stroke {
            Stroke::Tap(dx) | Stroke::Slide(dx) if is_down(dx) => Some((stroke, dx)),
            _ => None,
        });
        if let Some((stroke, dx)) = held {
            *stroke = Stroke::Slide(dx);
        }
    }

    /// Garbage has risen under the piece, or the well was emptied for the one from hold.
    fn follow_board(&mut self, game: &Game) {
        let Situation { board, active, .. } = &mut self.situation;
        *board = *game.board();
        self.incoming = game.incoming().into();
        *active = game.rules().enter(board, active.piece).unwrap_or(*active);
    }

    fn end(self, arena: &Arena, seat: usize, lock: &Lock) -> (Note, Question) {
        let (Self { began, mut situation, aim, keys, incoming, .. }, game) = (self, &arena.games()[seat]);
        let travelling = incoming.iter().filter(|attack| attack.ready_at_ms > game.stats().time_ms);
        situation.travelling_rows = travelling.map(|attack| attack.rows).fold(0, u8::saturating_add);
        situation.waiting_rows = incoming.iter().map(|attack| attack.rows).fold(0, u8::saturating_add);
        let (rules, played) = (game.rules(), Move { placement: lock.placement, spin: lock.clear.spin });
        let fewest_keys =
            strokes::fewest(rules, game.handling().kicks, &situation.board, played.placement, played.spin);
        let note = Note {
            began,
            at_ms: arena.tick(),
            board: situation.board,
            held: situation.held,
            queue: [situation.active.piece].into_iter().chain(situation.previews.iter().copied()).collect(),
            context: Context {
                waiting_rows: situation.waiting_rows.into(),
                chain: situation.chain,
                rival: rival(arena, seat).map(|rival| *rival.board()),
            },
            opener: None,
            placement: lock.placement,
            // A piece can ride up on garbage to where no keys lead.
            fewest_keys: fewest_keys.unwrap_or_else(|| keys.clone()),
            keys,
            faults: lock.fault.as_ref().map_or(0, |fault| fault.extra_presses),
            aim,
            verdict: None,
            is_costly: false,
            explanation: None,
        };
        let is_at_goal = game.ending() == Some(Ending::Finished) || game.goal().lines_left(game.stats()) == Some(0);
        let is_winning = is_at_goal && lock.clear.lines > 0;
        let tops_out = aim != Aim::Attack && matches!(game.ending(), Some(Ending::BlockOut | Ending::LockOut));
        let case = Case { situation, aim, played, tops_out, holes: None, sequel: Vec::new() };
        (note, Question { case, is_beyond_doubt: is_winning })
    }
}

fn rival(arena: &Arena, seat: usize) -> Option<&Game> {
    arena.games().get(1 - seat)
}

pub fn of(replay: &Replay, seat: usize) -> Result<Vec<(Note, Question)>, ReviewError> {
    let mut arena = Arena::new(replay.setup.well().ok_or(ReviewError::NotFlat)?.clone());
    if seat >= arena.games().len() {
        return Err(ReviewError::NoSuchSeat(seat));
    }
    let target = arena.setup().objective.and_then(|objective| objective.target);
    let is_race = match arena.setup().goal {
        // Marathon has a goal in lines too, but is played for points.
        Goal::Lines(_) => !matches!(arena.setup().speed, Speed::RisingFrom(_)),
        Goal::Dig(_) | Goal::Survive => true,
        _ => matches!(target, Some((Count::Lines | Count::Garbage, _))),
    };
    let (mut turns, mut events, mut applied, mut turn) = (Vec::new(), Vec::new(), 0, None::<Turn>);
    while !arena.is_over() {
        turn.take_if(|turn| turn.round != arena.round());
        if turn.is_none() {
            turn = Turn::begin(&arena, seat, applied, is_race);
        }
        let due = replay.inputs.get(applied).filter(|next| next.tick <= arena.tick());
        match due.map(|next| (usize::from(next.seat), next.input.well())) {
            Some((whose, input)) => {
                if let (Some(turn), Some(Input::Press(action)), true) = (&mut turn, input, whose == seat) {
                    turn.press(&arena.games()[seat], action);
                }
                input.into_iter().for_each(|input| arena.apply(whose, input));
                applied += 1;
            }
            None if arena.tick() >= replay.outcome.last_tick => break,
            None => arena.advance_to(arena.tick() + 1),
        }
        events.extend(arena.take_events().filter(|(whose, _)| *whose == seat).map(|(_, event)| event));
        let is_repeat = due.is_none_or(|due| matches!(due.input.well(), Some(Input::Cue(Cue::Repeat(..)))));
        // The board is by now the one after every event of the step.
        let has_locked = events.iter().any(|event| matches!(event, Event::Locked(_)));
        for event in events.drain(..) {
            match (event, &mut turn) {
                (Event::Locked(lock), turn) => turns.extend(turn.take().map(|turn| turn.end(&arena, seat, &lock))),
                (Event::Rewound, turn) => *turn = None,
                (Event::Held, Some(turn)) => turn.keys.clear(),
                (Event::Shifted, Some(turn)) if is_repeat => turn.repeat(&arena.games()[seat]),
                (Event::GarbageRose { .. } | Event::Swept, Some(turn)) if !has_locked => {
                    turn.follow_board(&arena.games()[seat]);
                }
                _ => {}
            }
        }
        if turns.len() > MAX_PIECES {
            return Err(ReviewError::TooLong);
        }
    }
    look_back(&mut turns);
    Ok(turns)
}

/// Adds to each turn what only the later ones can tell.
fn look_back(turns: &mut [(Note, Question)]) {
    let played = Vec::from_iter(turns.iter().map(|(note, question)| (note.board, question.case.played)));
    for index in 0..turns.len() {
        let (case, played) = (&mut turns[index].1.case, &played[index..]);
        case.holes = hindsight::new_holes(played, case.aim.lines_left());
        let outlasted = case.holes.map_or(0, |holes| holes.outlasted as usize);
        case.sequel = hindsight::moves(played).skip(1).take(outlasted.min(SEQUEL_PIECES)).collect();
        if let Some((name, pieces)) = hindsight::opener(played) {
            for (note, question) in &mut turns[index..][..pieces] {
                (note.opener, question.is_beyond_doubt) = (Some(name), true);
            }
        }
    }
}
