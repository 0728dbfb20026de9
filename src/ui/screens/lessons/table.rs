//! The lessons of the pit: one piece and one idea each.

use crate::{
    profile::{
        custom::CustomGame,
        settings::Control::{self, Camera, Pit, Tilt},
    },
    rules::{
        Objective,
        pit::{
            Action::{self, *},
            Game, Pose, Setup, Shift,
        },
    },
};

/// No gravity acts, but the level is what makes the soft drop brisk.
const COMMON: &str =
    "tetris3d game 1\nplace: pit\nset: extended\nwidth: 4\ndepth: 4\nheight: 7\npit level: 3\nafter queue: end";

pub struct Lesson {
    pub heading: &'static str,
    /// Each `{}` stands for the keys of the next group in `keys`.
    pub text: &'static str,
    pub keys: &'static [&'static [Control]],
    /// The lines of a custom game that follow [`COMMON`].
    game: &'static str,
    /// One way to bring the piece over its place, from the side that the camera starts on.
    pub solution: &'static [Action],
}

pub static LESSONS: [Lesson; 6] = [
    Lesson {
        heading: "MOVE AND DROP",
        text: "A FULL LAYER CLEARS. MOVE THE PIECE OVER THE GAP WITH {}, THEN DROP IT WITH {}.",
        keys: &[&[Pit(Left), Pit(Far), Pit(Near), Pit(Right)], &[Pit(HardDrop)]],
        game: "goal: layers 1\nqueue: O4\nXX../XX../XXXX/XXXX",
        solution: &[Right, Right, Far, Far],
    },
    Lesson {
        heading: "SPIN",
        text: "{} AND {} SPIN THE PIECE. THE GHOST BELOW IT SHOWS WHERE IT WILL LAND.",
        keys: &[&[Pit(CounterClockwise)], &[Pit(Clockwise)]],
        game: "goal: layers 1\nqueue: L4\nXXX./XXX./XX../XXXX",
        solution: &[CounterClockwise, Right, Right, Far],
    },
    Lesson {
        heading: "TIP",
        text: "THIS HOLE IS THREE LAYERS DEEP. {} TIP THE PIECE OVER: STAND IT ON END.",
        keys: &[&[Pit(TipFar), Pit(TipLeft), Pit(TipNear), Pit(TipRight)]],
        game: "goal: layers 3\nqueue: I3\nXXXX/XX.X/XXXX/XXXX\nXXXX/XX.X/XXXX/XXXX\nXXXX/XX.X/XXXX/XXXX",
        solution: &[TipNear, Right, Right, Far],
    },
    Lesson {
        heading: "LOOK",
        text: "ONE END OF THIS SLOT IS DEEPER. HOLD {} TO PEEK, OR PRESS {} TO SEE FROM THE SIDE.",
        keys: &[&[Tilt(Shift::Far), Tilt(Shift::Left), Tilt(Shift::Near), Tilt(Shift::Right)], &[Camera]],
        game: "goal: layers 2\nqueue: L4\nXXXX/X.../XXXX/XXXX\nXXXX/XXX./XXXX/XXXX",
        solution: &[TipFar, Clockwise, Clockwise, Right, Right, Right, Far, Far, Far, Near],
    },
    Lesson {
        heading: "THE EASY WAY",
        text: "{} TRIES EACH POSE IN TURN. WITH A MOUSE: POINT, ROLL THE WHEEL, AND CLICK TO DROP.",
        keys: &[&[Pit(NextOrientation)]],
        game: "goal: layers 2\nqueue: 4c\nXXXX/X..X/XX.X/XXXX\nXXXX/XX.X/XXXX/XXXX",
        solution: &[TipLeft, TipLeft, Clockwise, Clockwise, Clockwise, Left, Left, Near, Near, Right, Far],
    },
    Lesson {
        heading: "SLIDE UNDER",
        text: "THE GAP IS UNDER THE ROOF. HOLD {} TO LOWER THE CUBE BESIDE IT, SLIDE IT IN, AND LOCK IT WITH {}.",
        keys: &[&[Pit(SoftDrop)], &[Pit(HardDrop)]],
        game: "goal: layers 1\nqueue: I1\n...X/...X/..../....\n..../...X/..../....\nXXX./XXXX/XXXX/XXXX",
        solution: &[Right, Right, Far, Far, Far, SoftDrop, Right],
    },
];

impl Lesson {
    fn described(&self) -> Setup {
        let setup = CustomGame::read(&format!("{COMMON}\n{}", self.game), "").and_then(|game| game.setup());
        setup.ok().and_then(|setup| setup.pit().cloned()).expect("each lesson is a game in the pit")
    }

    /// As practice, which the lesson judges by its [`Self::objective`].
    pub fn setup(&self) -> Setup {
        Setup { practice: true, objective: None, ..self.described() }
    }

    /// Where the solution lays the piece.
    pub fn target(&self) -> Option<Pose> {
        let mut game = Game::new(self.setup());
        for &action in self.solution {
            if action == SoftDrop { _ = game.lower(u32::MAX) } else { game.act(action) }
        }
        game.ghost()
    }

    pub fn objective(&self) -> Objective {
        self.described().objective.unwrap_or_default()
    }
}
