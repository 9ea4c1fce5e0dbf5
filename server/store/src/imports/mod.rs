//! What imports keep.
