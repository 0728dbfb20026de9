//! What the screens of the pit share: a live game, the hands that play it, and the camera that looks into it.

mod camera;
mod hint;
mod mouse;
mod session;
mod sounds;

pub use camera::PitCamera;
pub use hint::PitHint;
pub use session::PitSession;
pub(super) use sounds::{music, sounds_of};
