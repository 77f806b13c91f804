"""`python -m lanplay`."""

from lanplay.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
