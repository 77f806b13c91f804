"""What any game is: the interface, the bag, and records. No I/O and no clock."""
