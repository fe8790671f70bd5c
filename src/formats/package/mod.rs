//! Packages: JSON beside a listing.
