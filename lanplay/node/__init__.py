"""The Trio loop: feeds a table, then saves, sends and shows what comes out."""
