//! The lessons of the pit: one piece and one idea each.

use crate::{
    profile::settings::Control::{self, Camera, Pit, Tilt},
    rules::{
        Count, Objective,
        pit::{
            Action::{self, *},
            Game, Pose, Set, Setup, Shift, Size, Stack,
        },
    },
};

/// No gravity acts, but the level is what makes the soft drop brisk.
const LEVEL: u8 = 3;

pub struct Lesson {
    pub heading: &'static str,
    /// Each `{}` stands for the keys of the next group in `keys`.
    pub text: &'static str,
    pub keys: &'static [&'static [Control]],
    piece: &'static str,
    layers: &'static [&'static str],
    /// One way to bring the piece over its place, from the side that the camera starts on.
    pub solution: &'static [Action],
}

pub static LESSONS: [Lesson; 6] = [
    Lesson {
        heading: "MOVE AND DROP",
        text: "A FULL LAYER CLEARS. MOVE THE PIECE OVER THE GAP WITH {}, THEN DROP IT WITH {}.",
        keys: &[&[Pit(Left), Pit(Far), Pit(Near), Pit(Right)], &[Pit(HardDrop)]],
        piece: "O4",
        layers: &["XX../XX../XXXX/XXXX"],
        solution: &[Right, Right, Far, Far],
    },
    Lesson {
        heading: "SPIN",
        text: "{} AND {} SPIN THE PIECE. THE GHOST BELOW IT SHOWS WHERE IT WILL LAND.",
        keys: &[&[Pit(CounterClockwise)], &[Pit(Clockwise)]],
        piece: "L4",
        layers: &["XXX./XXX./XX../XXXX"],
        solution: &[CounterClockwise, Right, Right, Far],
    },
    Lesson {
        heading: "TIP",
        text: "THIS HOLE IS THREE LAYERS DEEP. {} TIP THE PIECE OVER: STAND IT ON END.",
        keys: &[&[Pit(TipFar), Pit(TipLeft), Pit(TipNear), Pit(TipRight)]],
        piece: "I3",
        layers: &["XXXX/XX.X/XXXX/XXXX"; 3],
        solution: &[TipNear, Right, Right, Far],
    },
    Lesson {
        heading: "LOOK",
        text: "ONE END OF THIS SLOT IS DEEPER. HOLD {} TO PEEK, OR PRESS {} TO SEE FROM THE SIDE.",
        keys: &[&[Tilt(Shift::Far), Tilt(Shift::Left), Tilt(Shift::Near), Tilt(Shift::Right)], &[Camera]],
        piece: "L4",
        layers: &["XXXX/X.../XXXX/XXXX", "XXXX/XXX./XXXX/XXXX"],
        solution: &[TipFar, Clockwise, Clockwise, Right, Right, Right, Far, Far, Far, Near],
    },
    Lesson {
        heading: "THE EASY WAY",
        text: "{} TRIES EACH POSE IN TURN. WITH A MOUSE: POINT, ROLL THE WHEEL, AND CLICK TO DROP.",
        keys: &[&[Pit(NextOrientation)]],
        piece: "4c",
        layers: &["XXXX/X..X/XX.X/XXXX", "XXXX/XX.X/XXXX/XXXX"],
        solution: &[TipLeft, TipLeft, Clockwise, Clockwise, Clockwise, Left, Left, Near, Near, Right, Far],
    },
    Lesson {
        heading: "SLIDE UNDER",
        text: "THE GAP IS UNDER THE ROOF. HOLD {} TO LOWER THE CUBE BESIDE IT, SLIDE IT IN, AND LOCK IT WITH {}.",
        keys: &[&[Pit(SoftDrop)], &[Pit(HardDrop)]],
        piece: "I1",
        layers: &["...X/...X/..../....", "..../...X/..../....", "XXX./XXXX/XXXX/XXXX"],
        solution: &[Right, Right, Far, Far, Far, SoftDrop, Right],
    },
];

impl Lesson {
    pub fn setup(&self) -> Setup {
        let size = Size::new(4, 4, 7).expect("the lessons' pit exists");
        Setup {
            stack: Stack::from_text(size, self.layers).expect("the lessons' layers fit their pit"),
            queue: vec![self.piece.parse().expect("the lessons name pieces that exist")],
            queue_is_all: true,
            practice: true,
            level: LEVEL,
            ..Setup::new(size, Set::Extended)
        }
    }

    /// Where the solution lays the piece.
    pub fn target(&self) -> Option<Pose> {
        let mut game = Game::new(self.setup());
        for &action in self.solution {
            if action == SoftDrop { _ = game.lower(u32::MAX) } else { game.act(action) }
        }
        game.ghost()
    }

    /// A try has passed if it clears as many layers as the solution.
    pub fn objective(&self) -> Objective {
        Objective::reach(Count::Lines, self.layers_to_clear())
    }

    pub fn layers_to_clear(&self) -> u32 {
        self.target().map_or(0, |target| self.setup().stack.lock(target).count_ones())
    }
}
