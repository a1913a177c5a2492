"""A document made ready to read: its keywords set against its gold, and its text marked."""
