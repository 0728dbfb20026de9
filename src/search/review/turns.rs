//! Plays a replay a tick and an input at a time, and cuts one seat's game into the turns of its pieces.

use super::{Context, MAX_PIECES, Note, ReviewError, Stroke, strokes};
use crate::{
    rules::{
        Count,
        replay::{Branch, Replay},
        well::{Action, Arena, Cue, Ending, Event, Game, Goal, Input, Kicks, Lock, MAX_PREVIEWS, Speed, Spin},
    },
    search::bot::{Aim, Critic, Explanation, Move, Situation, Verdict},
};

/// What the bot is asked about a piece.
pub struct Question {
    situation: Situation,
    aim: Aim,
    played: Move,
    /// No placement is better than one that reaches the goal.
    is_winning: bool,
}

impl Question {
    pub fn put_to(&self, critic: &mut Critic) -> Verdict {
        let &Self { ref situation, aim, played, is_winning } = self;
        if is_winning {
            return Verdict::approving(played);
        }
        let mut choices = Vec::new();
        if situation.rules.has_kicks {
            situation.for_each_move(|found| choices.push(found));
        } else {
            // The bot finds its moves with kicks, so where there are none it is told which can be made.
            let landings = strokes::landings(situation.rules, Kicks::Srs, &situation.board, played.placement.piece);
            choices.extend(landings.into_iter().map(|placement| Move { placement, spin: Spin::None }));
        }
        critic.judge(situation, aim, played, &choices)
    }

    pub fn explain(&self, verdict: Verdict) -> Option<Box<Explanation>> {
        Critic::explain(&self.situation, self.played, verdict).map(Box::new)
    }
}

/// The piece in play.
struct Turn {
    began: Branch,
    round: u32,
    situation: Situation,
    aim: Aim,
    keys: Vec<Stroke>,
}

impl Turn {
    fn begin(arena: &Arena, seat: usize, inputs: usize, is_race: bool) -> Option<Self> {
        let game = &arena.games()[seat];
        let situation = Situation::of(game, game.rules().previews(MAX_PREVIEWS))?;
        let lines_left = match (game.goal(), game.objective().and_then(|objective| objective.target)) {
            (goal @ Goal::Lines(_), _) => goal.lines_left(game.stats()),
            (_, Some((Count::Lines, lines))) => Some(lines.saturating_sub(game.stats().lines)),
            _ => None,
        };
        let aim = match () {
            () if is_race => Aim::CleanStack { lines_left },
            // Without kicks there are no spins to play for.
            () if !game.rules().has_kicks => Aim::CleanStack { lines_left: None },
            () => Aim::Attack,
        };
        Some(Self {
            began: Branch { tick: arena.tick(), inputs },
            round: arena.round(),
            situation,
            aim,
            keys: Vec::new(),
        })
    }

    /// Before the game gets the press.
    fn press(&mut self, game: &Game, action: Action) {
        if game.countdown_ms() == 0 && !game.is_down(action) {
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
        *active = game.rules().enter(board, active.piece).unwrap_or(*active);
    }

    fn end(self, arena: &Arena, seat: usize, lock: &Lock) -> (Note, Question) {
        let (Self { began, situation, aim, keys, .. }, game) = (self, &arena.games()[seat]);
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
                rival: arena.games().get(1 - seat).map(|rival| *rival.board()),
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
        (note, Question { situation, aim, played, is_winning })
    }
}

pub fn of(replay: &Replay, seat: usize) -> Result<Vec<(Note, Question)>, ReviewError> {
    let mut arena = Arena::new(replay.setup.well().ok_or(ReviewError::NotFlat)?.clone());
    if seat >= arena.games().len() {
        return Err(ReviewError::NoSuchSeat(seat));
    }
    // Marathon has a goal in lines too, but is played for points.
    let is_race = match arena.setup().goal {
        Goal::Lines(_) => !matches!(arena.setup().speed, Speed::RisingFrom(_)),
        _ if matches!(arena.setup().objective.and_then(|it| it.target), Some((Count::Lines | Count::Garbage, _))) => {
            true
        }
        goal => matches!(goal, Goal::Dig(_) | Goal::Survive),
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
    Ok(turns)
}
