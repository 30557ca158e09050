//! The console window that Windows opens beside a program that can print.
//!
//! The game is a console program, because a shell waits for the output and status of no other kind.
//! Its manifest stops Windows 11 24H2 and later from opening a console; this closes it on the rest.

#![expect(unsafe_code, reason = "the standard library cannot leave a console")]

use std::ptr;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleMode, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Leaves alone a console that the game shares, as with the shell that started it.
pub fn close_if_ours() {
    let (mut process, mut mode) = (0, 0);
    // SAFETY: both pointers are to locals with room for the one number that is written. The
    // standard library asks for its streams' handles afresh at each use, and accepts null.
    unsafe {
        if GetConsoleProcessList(&raw mut process, 1) != 1 {
            return;
        }
        // A closed handle's number goes to the next file that is opened, and so would the log.
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            if GetConsoleMode(GetStdHandle(stream), &raw mut mode) != 0 {
                SetStdHandle(stream, ptr::null_mut());
            }
        }
        FreeConsole();
    }
}
