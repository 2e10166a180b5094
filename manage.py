#!/usr/bin/env python
"""Django's usual entry point. The installed `scorebook` command is the same."""

from config.cli import main

if __name__ == "__main__":
    main()
