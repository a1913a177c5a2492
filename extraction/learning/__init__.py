"""The `learned` ranker: candidates, features, a small network, selection, and how it is trained."""
