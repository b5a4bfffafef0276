"""`python -m nardy`."""

from nardy._cli import main

if __name__ == "__main__":
    main()
