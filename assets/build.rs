//! The compiler notices a change to an embedded file, but not a new file in an embedded folder.

fn main() {
    println!("cargo::rerun-if-changed=assets/journey");
}
