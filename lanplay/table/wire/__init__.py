"""What crosses a link: its encoding, its messages and their signatures."""
