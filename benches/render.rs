//! Building a scene, laying out text, uploading instances and drawing whole frames. The last two need an adapter.

mod common;

fn main() {
    common::run(&["scene", "text", "upload", "frame"]);
}
