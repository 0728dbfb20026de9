//! What the screens of the pit share: a live game, the hands that play it, and the camera that looks into it.

mod camera;
mod hint;
mod session;
mod sounds;
mod steering;

pub use camera::PitCamera;
pub use hint::PitHint;
pub use session::PitSession;
pub(super) use sounds::{music, sounds_of};
