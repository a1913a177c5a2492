"""Findings, reviewers' decisions, and writing subjects back."""
