"""Following a table without a seat, and serving those who do."""
