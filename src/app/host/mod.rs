//! What differs between a window on a desktop and a page in a browser: files, saved state, and starting up.
//!
//! Both modules offer the same items, so that the rest of the app need not know which it is in.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;

#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
#[cfg(target_family = "wasm")]
pub use page::*;
