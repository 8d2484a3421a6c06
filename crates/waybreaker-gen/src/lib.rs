//! Seeded maps and contest test cases, and a shrinker for failing ones.
