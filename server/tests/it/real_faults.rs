//! The real program killed, starved of disk, cut off from Pinch, and asked to stop.
