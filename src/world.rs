//! All that is seen in 3D: stages, the well, the pit, effects, cameras and voxel models. One unit is one cell.
//!
//! Each draws into a [`Viewport`], from the state of a game and its recent events. It knows nothing of screens.

pub mod attacks;
pub mod camera;
mod dice;
pub mod effects;
pub mod marquee;
mod motion;
pub mod palette;
pub mod pit;
pub mod pit_view;
mod place;
pub mod preview;
pub mod recent;
mod rect;
pub mod stage;
pub mod title;
mod viewport;
pub mod voxels;
pub mod wall;
pub mod well;

pub use dice::Dice;
pub use motion::{ease_out, progress};
pub use pit_view::{PitAngle, PitRecent, PitView};
pub use place::Place;
pub use recent::{GameView, Recent};
pub use rect::{Edge, Rect};
pub use stage::Stages;
pub use viewport::{Appearance, Viewport};
pub use wall::Wall;
