"""The commands. Each imports only what it needs, so that lanplay starts quickly."""
