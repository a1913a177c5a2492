"""Adapting the built-in model to one collection's own subjects and reviewers' decisions."""
