//! The default memory limit.

use waybreaker::Limits;

/// The library's default, or less where so many searches at once would leave the machine short.
pub fn default_limit(searches: usize) -> usize {
    // The other half is for maps, routes, and buffers in the middle of growing.
    let share = available().map_or(u64::MAX, |bytes| bytes / 2 / searches as u64);
    usize::try_from(share).unwrap_or(usize::MAX).min(Limits::DEFAULT_MEMORY)
}

/// The least that the machine, the container and `ulimit -v` allow.
#[cfg(target_os = "linux")]
fn available() -> Option<u64> {
    use std::io::Read;

    let number_after = |path: &str, label: &str| -> Option<u64> {
        // The number is within the first lines, and every run pays for these reads.
        let mut head = [0; 256];
        let length = std::fs::File::open(path).ok()?.read(&mut head).ok()?;
        let (_, rest) = str::from_utf8(&head[..length]).ok()?.split_once(label)?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let limits = [
        number_after("/proc/meminfo", "MemAvailable:").map(|kibibytes| kibibytes * 1024),
        number_after("/sys/fs/cgroup/memory.max", ""),
        number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
        rustix::process::getrlimit(rustix::process::Resource::As).current,
    ];
    limits.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    None
}
