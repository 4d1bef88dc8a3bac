//! One running match, its record and its evidence.
