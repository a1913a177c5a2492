#!/usr/bin/env python
"""The `keymark` command, for use in a checkout."""

from viewer.cli import main

if __name__ == "__main__":
    main()
