"""All that lanplay keeps on disk."""
