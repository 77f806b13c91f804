"""The two terminal front ends, full screen and plain, over `present/`. Knows no game."""
