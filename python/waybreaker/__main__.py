"""The `waybreaker` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command line, and return its exit status."""
    # The command has its own way with Ctrl-C, which Python's handler would get in the way of.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["waybreaker", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
