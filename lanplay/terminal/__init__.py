"""Full-screen and plain front ends over one model of the table. Knows no game."""
