"""Finding other nodes, and encrypted links to them."""
