//! Linux's own allocator hands memory back after a large battle, and the next one pays to get it again.

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
