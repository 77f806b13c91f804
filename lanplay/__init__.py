"""Board games across a home network, in the terminal, with no server."""
