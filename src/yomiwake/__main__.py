"""``python -m yomiwake`` is the ``yomiwake`` command."""

from yomiwake.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
