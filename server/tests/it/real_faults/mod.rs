//! What happens to a real server: it is killed, its disk fills, Pinch goes down, and it is told to stop.

mod full_disk;
mod kills;
mod outage;
mod shutdown;
mod silence;
