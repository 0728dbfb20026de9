//! Where text goes on Windows, where the binary starts without a console.

use std::ptr;

use windows_sys::Win32::{
    Foundation::{HANDLE, INVALID_HANDLE_VALUE},
    System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    },
    UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW},
};

pub fn attach() {
    // Attaching may point all three streams at the console, even those that the caller sent to a file or a pipe.
    let redirected = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, handle(stream)));
    // SAFETY: this takes no pointer. It fails harmlessly if the parent has no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    for (stream, handle) in redirected {
        if let Some(handle) = handle {
            // SAFETY: the handle was this stream's a moment ago, and nothing has closed it.
            unsafe { SetStdHandle(stream, handle) };
        }
    }
}

pub fn show_error(message: &str) {
    if handle(STD_ERROR_HANDLE).is_some() {
        return;
    }
    let [message, title] = [message, "Tetris 3D"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both strings end in a zero and outlive the call.
    unsafe { MessageBoxW(ptr::null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR | MB_SETFOREGROUND) };
}

fn handle(stream: STD_HANDLE) -> Option<HANDLE> {
    // SAFETY: this takes no pointer.
    let handle = unsafe { GetStdHandle(stream) };
    (!handle.is_null() && handle != INVALID_HANDLE_VALUE).then_some(handle)
}
