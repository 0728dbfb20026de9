//! Files that are opened from the Finder. macOS passes no argument for one, but tells the application's delegate,
//! and winit's has no method for that. So one is added to its class.

use std::{
    ffi::{CStr, OsStr, c_char, c_void},
    os::unix::ffi::OsStrExt,
    path::PathBuf,
    sync::OnceLock,
};

type Object = *const c_void;
type OpenFile = unsafe extern "C" fn(Object, Object, Object, Object) -> bool;

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> Object;
    fn sel_registerName(name: *const c_char) -> Object;
    fn class_addMethod(class: Object, selector: Object, method: OpenFile, types: *const c_char) -> bool;
    fn objc_msgSend(receiver: Object, selector: Object) -> *const c_char;
}

static OPEN: OnceLock<Box<dyn Fn(PathBuf) + Send + Sync>> = OnceLock::new();

pub fn watch(open: impl Fn(PathBuf) + Send + Sync + 'static) {
    OPEN.get_or_init(|| Box::new(open));
    // SAFETY: the types are those of `open_file`. With another winit the class is nil, and nothing is added.
    unsafe {
        let (class, selector) =
            (objc_getClass(c"WinitApplicationDelegate".as_ptr()), sel_registerName(c"application:openFile:".as_ptr()));
        class_addMethod(class, selector, open_file, c"B@:@@".as_ptr());
    }
}

unsafe extern "C" fn open_file(_delegate: Object, _selector: Object, _application: Object, name: Object) -> bool {
    // SAFETY: `name` is an NSString, whose C string lives until this call has returned.
    let name = unsafe { CStr::from_ptr(objc_msgSend(name, sel_registerName(c"fileSystemRepresentation".as_ptr()))) };
    let name = OsStr::from_bytes(name.to_bytes());
    // AppKit also reports the words of the command line as files.
    if let Some(open) = OPEN.get().filter(|_| std::env::args_os().len() == 1) {
        open(name.into());
    }
    true
}
