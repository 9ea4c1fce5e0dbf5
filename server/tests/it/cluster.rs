//! Several servers on one PostgreSQL database, behind one address.
